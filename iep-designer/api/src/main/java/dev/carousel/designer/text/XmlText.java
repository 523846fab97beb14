package dev.carousel.designer.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.carousel.source.InvalidSourceException;
import dev.carousel.source.Location;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An XML file as an editor holds it, with no byte order mark and LF line ends, and how it was spelt in bytes. A
 * character that cannot be read or written is an {@link InvalidSourceException} with its place, and is never replaced.
 */
public final class XmlText {
    private static final String MARK = "\uFEFF";
    private static final Pattern LINE_END = Pattern.compile("\r\n?|\n");
    private static final Pattern DECLARATION =
            Pattern.compile("\uFEFF?<\\?xml\\s[^>]*?\\bencoding\\s*=\\s*[\"']([A-Za-z][\\w.-]*)[\"']");
    private static final int DECLARATION_BYTES = 200;

    private final String text;
    private final Charset charset;
    private final boolean marked;
    private final String lineEnd;

    private XmlText(String decoded, Charset charset) {
        this.marked = decoded.startsWith(MARK);
        this.text = plain(decoded);
        this.charset = charset;
        this.lineEnd = LINE_END.matcher(decoded)
                .results()
                .findFirst()
                .map(end -> end.group())
                .orElse("\n");
    }

    /** @param file what to call it in messages */
    public static XmlText read(String file, byte[] content) {
        Charset charset = charsetOf(content);
        CharBuffer decoded = CharBuffer.allocate(content.length);
        boolean failed = charset.newDecoder()
                .decode(ByteBuffer.wrap(content), decoded, true)
                .isError();
        String text = decoded.flip().toString();
        if (failed) {
            throw new InvalidSourceException(
                    after(file, plain(text)),
                    "it is not in " + charset
                            + ". Save it so, or name its encoding, as in <?xml version=\"1.0\" encoding=\"windows-1252\"?>.");
        }
        return new XmlText(text, charset);
    }

    /** The text of a file with U+FFFD for what cannot be read, which will do to tell what kind of file it is. */
    public static String glance(byte[] content) {
        return plain(new String(content, charsetOf(content)));
    }

    /** The bytes of a new file, in the encoding that its text declares. */
    public static byte[] encode(String file, String text) {
        return encode(file, plain(text), declaredIn(text));
    }

    public String text() {
        return text;
    }

    /** The bytes of an edited text, spelt as this file was, except that an edit of its declaration takes effect. */
    public byte[] encodeEdit(String file, String edited) {
        String lines = plain(edited).replace("\n", lineEnd);
        return declaredIn(edited).equals(declaredIn(text))
                ? encode(file, (marked ? MARK : "") + lines, charset)
                : encode(file, lines, declaredIn(edited));
    }

    private static byte[] encode(String file, String text, Charset charset) {
        CharBuffer characters = CharBuffer.wrap(text);
        try {
            ByteBuffer encoded = charset.newEncoder().encode(characters);
            byte[] bytes = new byte[encoded.remaining()];
            encoded.get(bytes);
            return bytes;
        } catch (CharacterCodingException e) {
            int stuck = characters.position();
            throw new InvalidSourceException(
                    after(file, plain(text.substring(0, stuck))),
                    String.format(
                            "the character U+%04X cannot be written in %s; remove it%s",
                            text.codePointAt(stuck),
                            charset,
                            charset.equals(UTF_8) ? "" : ", or say encoding=\"UTF-8\" in the first line"));
        }
    }

    private static Charset charsetOf(byte[] content) {
        String start = new String(content, 0, Math.min(content.length, DECLARATION_BYTES), StandardCharsets.ISO_8859_1);
        if (start.startsWith("\u00FE\u00FF") || start.startsWith("\0<")) {
            return StandardCharsets.UTF_16BE;
        }
        if (start.startsWith("\u00FF\u00FE") || start.startsWith("<\0")) {
            return StandardCharsets.UTF_16LE;
        }
        // A declaration that can be read a byte at a time is wrong if it names a wider encoding.
        Charset declared = declaredIn(start);
        return "<".getBytes(declared).length == 1 ? declared : UTF_8;
    }

    /** A name that is not known is the checker's to report, and must not keep the file from being opened or saved. */
    private static Charset declaredIn(String text) {
        Matcher declaration = DECLARATION.matcher(text);
        if (!declaration.lookingAt() || !Charset.isSupported(declaration.group(1))) {
            return UTF_8;
        }
        Charset declared = Charset.forName(declaration.group(1));
        return declared.canEncode() ? declared : UTF_8;
    }

    private static String plain(String text) {
        return LINE_END.matcher(text.startsWith(MARK) ? text.substring(1) : text)
                .replaceAll("\n");
    }

    private static Location after(String file, String start) {
        int line = 1 + (int) start.chars().filter(c -> c == '\n').count();
        return new Location(file, line, start.length() - start.lastIndexOf('\n'));
    }
}
