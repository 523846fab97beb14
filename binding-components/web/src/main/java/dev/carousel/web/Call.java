package dev.carousel.web;

import java.io.IOException;
import java.util.Optional;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.http.HttpURI;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.util.Fields;

/** One HTTP request. */
public final class Call {
    /** The limit on a message, unless its handler states another. */
    public static final int MAX_BODY_BYTES = 4 << 20;

    private final Request request;

    Call(Request request) {
        this.request = request;
    }

    public String method() {
        return request.getMethod();
    }

    /** The whole path, decoded. */
    public String path() {
        return request.getHttpURI().getDecodedPath();
    }

    /** The URL as the caller knows it, without the query. */
    public String url() {
        return HttpURI.build(request.getHttpURI()).query(null).asString();
    }

    public Optional<String> header(String name) {
        return Optional.ofNullable(request.getHeaders().get(name));
    }

    /** A parameter of the query, whose name ignores case. One that has no value is empty text. */
    public Optional<String> parameter(String name) {
        return Request.extractQueryParameters(request).stream()
                .filter(field -> field.getName().equalsIgnoreCase(name))
                .findFirst()
                .map(Fields.Field::getValue);
    }

    /** Reads the body, once. One over {@link #MAX_BODY_BYTES} ends the call with 413. */
    public byte[] body() throws IOException {
        return body(MAX_BODY_BYTES);
    }

    /** Reads the body, once. One over the limit ends the call with 413, unread if it announced its length. */
    public byte[] body(int maxBytes) throws IOException {
        if (!header("Content-Encoding").orElse("identity").equalsIgnoreCase("identity")) {
            throw new Refusal(HttpStatus.UNSUPPORTED_MEDIA_TYPE_415, "send the message without Content-Encoding");
        }
        if (request.getLength() > maxBytes) {
            throw tooLarge(maxBytes);
        }
        byte[] body = Content.Source.asInputStream(request).readNBytes(maxBytes + 1);
        if (body.length > maxBytes) {
            throw tooLarge(maxBytes);
        }
        return body;
    }

    private static Refusal tooLarge(int maxBytes) {
        return new Refusal(HttpStatus.PAYLOAD_TOO_LARGE_413, "the message is over the limit of " + maxBytes + " bytes");
    }
}
