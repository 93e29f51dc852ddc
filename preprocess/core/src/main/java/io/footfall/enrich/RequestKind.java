package io.footfall.enrich;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a request asks for, judged by its path and query. */
public enum RequestKind {
  PAGE,
  ASSET,
  DOWNLOAD,
  FEED,
  MACHINE,
  /** A report of the page tag. */
  BEACON,
  /** A request with no path. */
  OTHER;

  private static final Map<String, RequestKind> BY_EXTENSION = new HashMap<>();
  private static final Map<String, RequestKind> BY_FIRST_SEGMENT = new HashMap<>();
  private static final Map<String, RequestKind> BY_LAST_SEGMENT = new HashMap<>();
  private static final Map<String, RequestKind> BY_WHOLE_PATH = new HashMap<>();

  static {
    define(
        BY_EXTENSION,
        ASSET,
        "css js mjs map wasm png jpg jpeg gif webp avif svg svgz ico bmp tif tiff heic jxl cur woff"
            + " woff2 ttf otf eot swf htc xsl webmanifest vtt m3u8 mpd m4s ts jfif apng heif less"
            + " scss cjs srt glb gltf pbf mvt");
    define(
        BY_EXTENSION,
        DOWNLOAD,
        "pdf epub mobi doc docx xls xlsx ppt pptx odt ods odp rtf csv tsv ps zip gz tgz bz2 xz zst"
            + " 7z rar tar iso img dmg pkg exe msi apk deb rpm appimage jar war whl gem bin torrent"
            + " sig asc mp3 m4a ogg opus wav flac mp4 m4v mov avi mkv webm wmv flv txt log conf sql"
            + " bak sh py rb c cpp java patch diff mpg mpeg ogv 3gp aac aiff wma mid azw3 djvu chm"
            + " gpx kml kmz psd stl parquet sqlite lz lzma cab msix nupkg ipa dll md5 sha1 sha256"
            + " sha512");
    define(BY_EXTENSION, FEED, "rss atom rdf ics");
    define(BY_EXTENSION, MACHINE, "json jsonld geojson xml yml yaml env ini axd ashx asmx svc");
    define(
        BY_FIRST_SEGMENT,
        MACHINE,
        "api graphql admin administrator phpmyadmin actuator socket.io"
            + " sockjs signalr _blazor cdn-cgi _next _nuxt _vercel autodiscover");
    define(BY_FIRST_SEGMENT, FEED, "feeds");
    define(
        BY_LAST_SEGMENT,
        FEED,
        "feed rss rss2 atom feed.xml feed.json feed.php rss.xml rss2.xml rss.php atom.xml"
            + " index.xml");
    define(
        BY_LAST_SEGMENT,
        MACHINE,
        "robots.txt ads.txt app-ads.txt security.txt humans.txt llms.txt sitemap.txt sitemap.xml.gz"
            + " xmlrpc.php wp-cron.php wp-login.php wp-comments-post.php admin-ajax.php cron.php"
            + " api.php matomo.php piwik.php trackback apple-app-site-association");
    define(BY_LAST_SEGMENT, ASSET, "load.php");
    define(BY_LAST_SEGMENT, BEACON, "_footfall");
    define(
        BY_WHOLE_PATH,
        MACHINE,
        "/health /healthz /healthcheck /health-check /_health /livez /readyz /ping /metrics"
            + " /server-status /nginx_status");
  }

  /** Folders and files that hold no pages, at any depth, since a site may be in a folder. */
  private static final Pattern INTERNALS =
      Pattern.compile(
          "/(?:wp-(?:admin|json|content|includes)|\\.(?:git|svn|hg|ds_store|htaccess))(?:/|$)");

  /** All that shows a bundle of ASP.NET's, whose path has no extension. */
  private static final Pattern BUNDLE_HASH = Pattern.compile("[\\w-]{43}1");

  private static final Set<String> PAGE_EXTENSIONS = Set.of("html", "htm", "xhtml");
  private static final Set<String> FORMAT_PARAMETERS =
      Set.of("format", "flav", "output", "alt", "type");
  private static final Set<String> MACHINE_PARAMETERS =
      Set.of(
          "ajax",
          "wc-ajax",
          "rest_route",
          "doing_wp_cron",
          "_rsc",
          "jsonp",
          "jsoncallback",
          "cf_action",
          "preview",
          "preview_id",
          "customize_changeset_uuid",
          "elementor-preview",
          "sitemap",
          "wordfence_lh",
          "wordfence_syncattackdata");

  private final String code = name().toLowerCase(Locale.ROOT);

  /** The name in {@code hits.kind}. */
  public String code() {
    return code;
  }

  public static RequestKind ofPath(@Nullable String loggedPath) {
    if (loggedPath == null || !loggedPath.startsWith("/")) {
      return OTHER;
    }
    String path = tidy(loggedPath);
    String last = path.substring(path.lastIndexOf('/') + 1);
    int dot = loggedPath.endsWith("/") ? -1 : last.lastIndexOf('.');
    String extension = dot < 0 ? "" : last.substring(dot + 1);
    RequestKind kind = BY_LAST_SEGMENT.getOrDefault(last, BY_WHOLE_PATH.get(path));
    if (kind != null) {
      return kind;
    }
    if (path.startsWith("/.")) {
      return MACHINE;
    }
    // JSF gives its styles and scripts the extension of its pages.
    kind = path.contains(".faces.resource/") ? ASSET : BY_EXTENSION.get(extension);
    if (kind != null) {
      return kind;
    }
    if ((path.contains("/wp-") || path.contains("/.")) && INTERNALS.matcher(path).find()) {
      return MACHINE;
    }
    // Manuals keep pages under /api/.
    if (PAGE_EXTENSIONS.contains(extension)) {
      return PAGE;
    }
    int second = path.indexOf('/', 1);
    String first = path.substring(Math.min(1, path.length()), second < 0 ? path.length() : second);
    return BY_FIRST_SEGMENT.getOrDefault(first, PAGE);
  }

  /** What a query makes of a request whose path looks like a page. */
  public static RequestKind ofQuery(@Nullable String query) {
    if (query == null) {
      return PAGE;
    }
    for (String parameter : Splitter.on('&').split(Ascii.toLowerCase(query))) {
      int equals = parameter.indexOf('=');
      String name = equals < 0 ? parameter : parameter.substring(0, equals);
      String value = equals < 0 ? "" : parameter.substring(equals + 1);
      if (name.equals("v") && BUNDLE_HASH.matcher(value).matches()) {
        return ASSET;
      }
      boolean namesFormat = FORMAT_PARAMETERS.contains(name);
      if (name.equals("feed") || (namesFormat && value.matches("(rss|atom|feed)[\\d.]*"))) {
        return FEED;
      }
      if (MACHINE_PARAMETERS.contains(name)
          || (namesFormat && (value.equals("json") || value.equals("xml")))) {
        return MACHINE;
      }
    }
    return PAGE;
  }

  /** Lower case, without path parameters, doubled first slashes or a final slash. */
  private static String tidy(String path) {
    int semicolon = path.indexOf(';');
    int from = 0;
    int to = semicolon < 0 ? path.length() : semicolon;
    while (from + 1 < to && path.charAt(from + 1) == '/') {
      from++;
    }
    return Ascii.toLowerCase(path.substring(from, path.charAt(to - 1) == '/' ? to - 1 : to));
  }

  private static void define(Map<String, RequestKind> rules, RequestKind kind, String words) {
    Splitter.on(' ').split(words).forEach(word -> rules.put(word, kind));
  }
}
