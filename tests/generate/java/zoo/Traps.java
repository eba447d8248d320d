package zoo;

import java.util.*;

/** Enums that would lead a careless evaluator to a wrong value. */
public class Traps {
    static int tickets;

    public enum Environment {
        FIXED("a"), LOOKED_UP(System.getProperty("java.version")),
        CHOSEN(System.nanoTime() == 0 ? "b" : "c"), LAST("d");
        private final String text;
        Environment(String text) { this.text = text; }
        @Override public String toString() { return text; }
    }

    public enum State {
        ONLY;
        private int calls;
        private final int[] cell = {0};
        public final int ticket = ++tickets;
        public int next() { return ++calls; }
        public int bump() { return ++cell[0]; }
        public int forever() { while (true) {} }
        public int deep() { return deep() + 1; }
        public int broken() { throw new IllegalStateException(); }
        public String miscast() { Object self = this; return (String) self; }
        public String misstore() { Object[] texts = new String[1]; texts[0] = 1; return "stored"; }
        public int caught() { try { Integer.parseInt(name()); return 1; } catch (RuntimeException e) { return 2; } }
        public String huge() { String text = "xx"; for (int n = 0; n < 40; n++) text += text; return text; }
    }

    public enum Changed {
        SORTED(3, 1, 2);
        public final int[] numbers;
        public int late = 1;
        private int viaLambda = 1;
        public final boolean parsed;
        Changed(int... numbers) {
            this.numbers = numbers;
            Arrays.sort(numbers);
            parsed = parses(name());
        }
        static boolean parses(String text) {
            try { UUID.fromString(text); return true; } catch (RuntimeException e) { return false; }
        }
        static {
            EnumSet.allOf(Changed.class).forEach(each -> each.viaLambda = 2);
            for (Changed each : EnumSet.allOf(Changed.class)) each.late = 2;
        }
        public int viaLambda() { return viaLambda; }
    }

    public enum FilledLater {
        ONLY;
        private static final String[] LABELS = {"early"};
        static { if (System.nanoTime() != 0) relabel(); }
        private static void relabel() { LABELS[0] = "late"; }
        public String label() { return LABELS[0]; }
    }

    public enum Foreign {
        ONLY(java.util.concurrent.TimeUnit.DAYS, Values.Hidden.INSIDE, 4);
        public final Object hidden;
        Foreign(Object unit, Object hidden, int number) { this.hidden = hidden; }
    }
}
