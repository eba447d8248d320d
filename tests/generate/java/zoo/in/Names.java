package zoo.in;

/** Names that Python cannot spell, or that the generated code uses itself. */
public class Names {
    public enum Odd {
        None, None_, True, a$b, name, value, _x_, __y, _Odd__z, values, mro, MYPY, \u00b5, \u03bc, lambda, Ux24_;
        public int value() { return 1; }
        public String is() { return name(); }
    }

    public enum Literal {
        Literal, str, property, classmethod, overload, JavaEnum, recovered, int_, label, deprecated;
        public final String size = "s";
        public Literal first() { return Literal; }
        public String label() { return "hidden by the constant"; }
        public int size() { return 1; }
    }

    public enum Type { A; public enum Inner { B } }

    public enum TypeName { C }

    public enum TYPE { D }

    public enum type { E }

    public static class Aux { public enum None { F } }
}
