import java.lang.reflect.*;
import java.util.*;

/** For each line "CLASS MEMBER..." prints, as JSON, every constant's name and the values of those members. */
public class Reflect {
    public static void main(String[] arguments) {
        java.io.PrintStream out = System.out;
        System.setOut(System.err);
        for (Scanner lines = new Scanner(System.in, "UTF-8"); lines.hasNextLine(); ) {
            String[] words = lines.nextLine().split("\t");
            try {
                out.println(json(describe(opened(Class.forName(words[0])), words)));
            } catch (Throwable unloadable) {
                out.println("null");
            }
        }
        System.exit(0);
    }

    /** The JDK's modules hide most of their enums. */
    static Class<?> opened(Class<?> type) throws ReflectiveOperationException {
        Method open = Module.class.getDeclaredMethod("implAddOpens", String.class);
        open.setAccessible(true);
        open.invoke(type.getModule(), type.getPackageName());
        return type;
    }

    static List<Object> describe(Class<?> type, String[] words) {
        List<Object> rows = new ArrayList<>();
        for (Object constant : type.getEnumConstants()) {
            List<Object> row = new ArrayList<>(Arrays.asList(((Enum<?>) constant).name()));
            if (((Enum<?>) constant).ordinal() != rows.size()) throw new AssertionError();
            for (int i = 1; i < words.length; i++) row.add(valueOf(type, constant, words[i]));
            rows.add(row);
        }
        return rows;
    }

    static Object valueOf(Class<?> type, Object constant, String member) {
        try {
            if (!member.endsWith("()")) {
                Field field = type.getField(member);
                if (!Modifier.isPublic(type.getModifiers())) field.setAccessible(true);
                return field.get(constant);
            }
            Method method = type.getMethod(member.substring(0, member.length() - 2));
            method.trySetAccessible();
            return method.invoke(constant);
        } catch (InvocationTargetException thrown) {
            return new Object() {};
        } catch (ReflectiveOperationException | LinkageError hidden) {
            return Void.class;
        }
    }

    static String json(Object value) {
        if (value == null || value instanceof Boolean) return String.valueOf(value);
        if (value == Void.class) return "{\"hidden\":true}";
        if (value instanceof Float) return String.valueOf(((Float) value).doubleValue());
        if (value instanceof Number && value.getClass().getName().startsWith("java.lang.")) return value.toString();
        if (value instanceof Enum) {
            Enum<?> constant = (Enum<?>) value;
            return "{" + json(constant.getDeclaringClass().getName()) + ":" + json(constant.name()) + "}";
        }
        if (value instanceof String || value instanceof Character) {
            StringBuilder text = new StringBuilder("\"");
            value.toString().chars().forEach(unit -> text.append(String.format("\\u%04x", unit)));
            return text + "\"";
        }
        if (value instanceof List) value = ((List<?>) value).toArray();
        if (!value.getClass().isArray()) return "{\"other\":true}";
        StringJoiner items = new StringJoiner(",", "[", "]");
        for (int i = 0; i < Array.getLength(value); i++) items.add(json(Array.get(value, i)));
        return items.toString();
    }
}
