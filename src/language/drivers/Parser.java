import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/** Reads the JSON of one request. */
class KnightcheckParser {
    /** Stands for a list that the function is to fill. */
    static final Object OUT = new Object();

    private final String line;
    private int at;

    KnightcheckParser(String line) {
        this.line = line;
    }

    Object value() {
        int start = at;
        char first = line.charAt(at++);
        if (first == '"') return text();
        if (first == '[' || first == '{') {
            List<Object> items = new ArrayList<>();
            while (line.charAt(at) != ']' && line.charAt(at) != '}') {
                if (!items.isEmpty()) at++;
                items.add(value());
            }
            at++;
            return first == '[' ? items : items.get(0).equals("out") ? OUT : new Object();
        }
        while (Character.isLetterOrDigit(line.charAt(at))) at++;
        if (first == 'n') return null;
        return first == 't' || first == 'f' ? (Object) (first == 't') : new BigInteger(line.substring(start, at));
    }

    private String text() {
        StringBuilder text = new StringBuilder();
        for (char next; (next = line.charAt(at++)) != '"'; text.append(next)) {
            if (next != '\\') continue;
            next = line.charAt(at++);
            int escape = "nrtbf".indexOf(next);
            if (escape >= 0) next = "\n\r\t\b\f".charAt(escape);
            else if (next == 'u') next = (char) Integer.parseInt(line.substring(at, at += 4), 16);
        }
        return text.toString();
    }
}
