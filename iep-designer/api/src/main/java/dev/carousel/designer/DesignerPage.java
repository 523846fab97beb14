package dev.carousel.designer;

import dev.carousel.web.Call;
import dev.carousel.web.Reply;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The page and its assets, from the class path. They hold nothing of a server's own, so they need no token. */
public final class DesignerPage {
    private static final String POLICY =
            "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:;"
                    + " frame-ancestors 'none'; base-uri 'none'; form-action 'none'";
    private static final Pattern ASSET = Pattern.compile("/assets/[\\w-][\\w.-]*\\.(\\w+)");
    private static final Map<String, String> MEDIA_TYPES = Map.of(
            "js",
            "text/javascript; charset=utf-8",
            "css",
            "text/css; charset=utf-8",
            "svg",
            "image/svg+xml",
            "woff2",
            "font/woff2");

    /** An asset's name holds a digest of its content. */
    private static final String FOR_GOOD = "max-age=31536000, immutable";

    private DesignerPage() {}

    /** Empty if the call is not for the page or one of its assets. */
    public static Optional<Reply> answer(Call call) throws IOException {
        if (!call.method().equals("GET") && !call.method().equals("HEAD")) {
            return Optional.empty();
        }
        if (call.path().equals("/")) {
            return resource("/index.html", "text/html; charset=utf-8", "no-store");
        }
        Matcher asset = ASSET.matcher(call.path());
        String mediaType = asset.matches() ? MEDIA_TYPES.get(asset.group(1)) : null;
        return mediaType == null ? Optional.empty() : resource(call.path(), mediaType, FOR_GOOD);
    }

    private static Optional<Reply> resource(String path, String mediaType, String caching) throws IOException {
        try (InputStream content = DesignerPage.class.getResourceAsStream("/designer" + path)) {
            return content == null
                    ? Optional.empty()
                    : Optional.of(Reply.of(200, mediaType, content.readAllBytes())
                            .withHeader("Cache-Control", caching)
                            .withHeader("Content-Security-Policy", POLICY));
        }
    }
}
