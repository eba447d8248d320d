package zoo;

import java.util.*;

/** Enums whose values can all be recovered. */
public class Values {
    public enum Planet {
        MERCURY(3.303e+23, 2.4397e6), EARTH(5.976e+24, 6.37814e6);
        public final double mass;
        private double radius;
        Planet(double mass, double radius) { this.mass = mass; this.radius = radius; }
        public double surfaceGravity() { return 6.67300E-11 * mass / (radius * radius); }
    }

    public enum Twins {
        ONE(1), UNO(1), TWO(2);
        public static final Twins DEFAULT = UNO;
        public final int value;
        Twins(int value) { this.value = value; }
    }

    public enum Cpp {
        LOW((byte) 0), HIGH((byte) 0x80), TOP(HIGH);
        public final byte value;
        private Cpp(byte v) { this.value = v; }
        private Cpp(Cpp e) { this.value = e.value; }
        public Cpp intern() { for (Cpp e : values()) if (e.value == value) return e; return this; }
        @Override public String toString() { return intern().name(); }
    }

    public interface Shouts {
        String name();
        default String shout() { return name() + "!"; }
        int arity();
    }

    public enum Operator implements Shouts {
        PLUS("+") { public int arity() { return 2; } @Override public String toString() { return "plus"; } },
        NEGATE("-") { public int arity() { return 1; } public String shout() { return super.shout() + '?'; } };
        private final String symbol;
        Operator(String symbol) { this.symbol = Objects.requireNonNull(symbol); assert !symbol.isEmpty(); }
        public String getSymbol() { return symbol; }
        public Side side() { return this == PLUS ? Side.LEFT : null; }
    }

    public enum Side {
        LEFT, RIGHT, BOTH_SIDES;
        private static final Map<String, Side> BY_NAME = new HashMap<>();
        private Side opposite;
        static {
            LEFT.opposite = RIGHT;
            RIGHT.opposite = LEFT;
            for (Side side : values()) BY_NAME.put(side.name(), side);
        }
        public Side opposite() { return opposite; }
        public Operator operator() { return Operator.values()[ordinal() % 2]; }
        public boolean isLeft() { switch (this) { case LEFT: return true; default: return false; } }
        public int byName() { switch (name()) { case "LEFT": return 7; case "RIGHT": return 900; default: return -1; } }
        @Override public String toString() { return name().toLowerCase(Locale.ROOT).replace('_', '-'); }
    }

    public enum Kinds {
        SOME('\u00e9', true, 0.1f, 1L << 40, 5, "a", "\"\"\"\nimport os\\"),
        OTHER('"', false, Float.NaN, Long.MIN_VALUE, null, "\0\ud83d\ude00\ud800");
        public final char letter;
        public final boolean flag;
        public final float ratio;
        public final long big;
        public final Integer boxed;
        private final String[] words;
        Kinds(char letter, boolean flag, float ratio, long big, Integer boxed, String... words) {
            this.letter = letter; this.flag = flag; this.ratio = ratio; this.big = big; this.boxed = boxed;
            this.words = words;
        }
        public String[] words() { return words.clone(); }
        public List<String> wordList() { return Collections.unmodifiableList(Arrays.asList(words)); }
        public String describe() { return String.format("%s/%d/%04x%%", name(), big, ordinal() + 254); }
        public String joined() { return letter + ":" + flag + big + boxed + getDeclaringClass().getSimpleName(); }
    }

    public enum Sums {
        A(Integer.MIN_VALUE, -7L), B(-7, Long.MAX_VALUE), C(100000, 3L);
        final int i;
        final long l;
        Sums(int i, long l) { this.i = i; this.l = l; }
        public int wrapped() { return i * i * 31 - i + (-i); }
        public int divided() { return i / -1 + i / 2 + i % 4; }
        public long shifted() { return (l >>> 3) ^ (l << 65) | (i >>> 28) & (i >> 33); }
        public int narrowed() { return (byte) i + (short) l + (char) i + (int) (l * 1e30) + (int) (0.0 / 0 * i); }
        public double mixed() { return (float) i / 3f + l % 2.5 - 1 / (double) (i & 0); }
        public boolean ordered() { return l > i || (double) i <= Double.NaN; }
        public long looped() { long sum = 0; for (int n = 0; n < 900; n += 300) sum += l + n; return sum; }
    }

    @Deprecated public enum Retired { KEPT, @Deprecated DROPPED }

    public enum Empty {}

    enum Hidden { INSIDE }

    protected enum Guarded { INSIDE }
}
