import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.Locale;
import java.util.PriorityQueue;
import java.util.SplittableRandom;

/**
 * Writes a synthetic combined-format access log for www.example.com to standard output.
 *
 * <p>Usage: {@code java MakeLog.java LINES DAYS [SEED] [PAGES]}
 *
 * <p>The shape follows real traffic: visits of pages with their assets, returning visitors,
 * crawlers, scanners, one-off query strings, a long tail of agents, and lines slightly out of
 * order.
 */
public final class MakeLog {
  private static final long START = Instant.parse("2026-03-02T00:00:00Z").getEpochSecond();
  private static final double LINES_PER_ARRIVAL = 9.2;
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("dd/MMM/yyyy:HH:mm:ss Z", Locale.US).withZone(ZoneOffset.UTC);
  private static final String[] SECTIONS = {"blog", "docs", "product", "category", "help"};
  private static final String[] ASSETS = {"js", "css", "png", "jpg", "webp", "woff2", "svg"};
  private static final String[] PROBES = {"/wp-login.php", "/.env", "/admin/", "/.git/config"};
  private static final String[] CRAWLERS = {
    "Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)",
    "Mozilla/5.0 (compatible; bingbot/2.0; +http://www.bing.com/bingbot.htm)",
    "Mozilla/5.0 (compatible; Baiduspider/2.0; +http://www.baidu.com/search/spider.html)",
    "Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; GPTBot/1.2)",
    "python-requests/2.32.3",
    "curl/8.5.0"
  };

  private record Line(long written, String text) {}

  private final PriorityQueue<Line> pending =
      new PriorityQueue<>(Comparator.comparingLong(Line::written));
  private final SplittableRandom random;
  private final long seed;
  private final int pages;
  private final int people;

  private MakeLog(long seed, int pages, int people) {
    this.random = new SplittableRandom(seed);
    this.seed = seed;
    this.pages = pages;
    this.people = people;
  }

  public static void main(String[] args) throws IOException {
    long lines = Long.parseLong(args[0]);
    double days = Double.parseDouble(args[1]);
    long seed = args.length > 2 ? Long.parseLong(args[2]) : 1;
    int pages = args.length > 3 ? Integer.parseInt(args[3]) : 50_000;
    try (Writer out =
        new BufferedWriter(new OutputStreamWriter(System.out, StandardCharsets.UTF_8), 1 << 20)) {
      new MakeLog(seed, pages, (int) Math.max(50, lines / 12)).write(lines, days, out);
    }
  }

  private void write(long lines, double days, Writer out) throws IOException {
    double step = days * 86_400 * LINES_PER_ARRIVAL / lines;
    double now = START;
    while (lines > 0) {
      now += step / (1 + 0.5 * Math.sin((now - START) / 86_400 * 2 * Math.PI));
      double kind = random.nextDouble();
      if (kind < 0.55) {
        visit((long) now);
      } else if (kind < 0.95) {
        crawl((long) now);
      } else {
        scan((long) now);
      }
      for (; lines > 0 && !pending.isEmpty() && pending.peek().written() <= now; lines--) {
        out.write(pending.poll().text());
      }
    }
  }

  private void visit(long time) {
    int who = random.nextInt(4) == 0 ? skewed(random, people) : random.nextInt(people);
    SplittableRandom person = new SplittableRandom(seed * 1_000_003 + who);
    String address = address(person);
    String agent = browser(person);
    String referrer = source();
    String query =
        random.nextInt(8) > 0
            ? ""
            : "?utm_source=news&utm_medium=email&utm_campaign=c"
                + skewed(random, 200)
                + "&click="
                + Long.toHexString(random.nextLong());
    do {
      String page = page();
      add(
          time,
          address,
          "GET " + page + query,
          random.nextInt(40) == 0 ? 404 : 200,
          referrer,
          agent);
      referrer = "https://www.example.com" + page + query;
      query = "";
      for (int i = random.nextInt(9); i > 0; i--) {
        int asset = skewed(random, pages / 2);
        String path =
            "/static/"
                + Integer.toHexString(asset * 0x9E3779B1)
                + "."
                + ASSETS[asset % ASSETS.length];
        add(
            time + random.nextInt(2),
            address,
            "GET " + path,
            random.nextInt(4) == 0 ? 304 : 200,
            referrer,
            agent);
      }
      if (random.nextInt(5) == 0) {
        add(
            time + 2,
            address,
            "POST /api/cart?t=" + time + random.nextInt(1000),
            random.nextInt(50) == 0 ? 502 : 200,
            referrer,
            agent);
      }
      time += 3 + skewed(random, 2400);
    } while (random.nextInt(100) < 60);
  }

  private void crawl(long time) {
    int crawler = skewed(random, 400);
    String address = address(new SplittableRandom(-seed - crawler));
    for (int i = 1 + random.nextInt(8); i > 0; i--) {
      add(
          time + i,
          address,
          "GET " + page(random.nextInt(pages)),
          random.nextInt(10) == 0 ? 301 : 200,
          "-",
          CRAWLERS[crawler % CRAWLERS.length]);
    }
  }

  private void scan(long time) {
    String address = address(random);
    for (int i = 1 + random.nextInt(8); i > 0; i--) {
      add(time, address, "GET " + PROBES[random.nextInt(PROBES.length)], 404, "-", "-");
    }
  }

  private void add(
      long time, String address, String request, int status, String referrer, String agent) {
    int bytes = status == 304 ? 0 : 200 + skewed(random, 400_000);
    long written = time + (random.nextInt(20) == 0 ? random.nextInt(4) : 0);
    pending.add(
        new Line(
            written,
            address
                + " - - ["
                + TIME.format(Instant.ofEpochSecond(time))
                + "] \""
                + request
                + " HTTP/1.1\" "
                + status
                + " "
                + bytes
                + " \""
                + referrer
                + "\" \""
                + agent
                + "\"\n"));
  }

  private String page() {
    return page(skewed(random, pages));
  }

  private static String page(int id) {
    return id == 0
        ? "/"
        : "/"
            + SECTIONS[id % SECTIONS.length]
            + "/article-"
            + Integer.toString(id * 7919, 36)
            + "/";
  }

  private String source() {
    return switch (random.nextInt(10)) {
      case 0, 1, 2 -> "https://www.google.com/";
      case 3 -> "https://www.bing.com/search?q=topic+" + skewed(random, 20_000);
      case 4 -> "https://t.co/" + Integer.toString(skewed(random, 5000), 36);
      case 5 -> "https://site" + skewed(random, 3000) + ".example.org/post/" + skewed(random, 50);
      default -> "-";
    };
  }

  private static String address(SplittableRandom source) {
    if (source.nextInt(10) == 0) {
      return String.format(
          "2a02:%x:%x:%x::%x",
          1 + source.nextInt(0xffff),
          1 + source.nextInt(0xffff),
          1 + source.nextInt(0xffff),
          1 + source.nextInt(0xffff));
    }
    return (11 + source.nextInt(115))
        + "."
        + source.nextInt(256)
        + "."
        + source.nextInt(256)
        + "."
        + (1 + source.nextInt(254));
  }

  private static String browser(SplittableRandom person) {
    int version = 140 - skewed(person, 40);
    int build = skewed(person, 60);
    String chrome = " AppleWebKit/537.36 (KHTML, like Gecko) Chrome/" + version + ".0.";
    return switch (person.nextInt(10)) {
      case 0, 1, 2 -> "Mozilla/5.0 (Windows NT 10.0; Win64; x64)" + chrome + "0.0 Safari/537.36";
      case 3 ->
          "Mozilla/5.0 (Windows NT 10.0; Win64; x64)"
              + chrome
              + "0.0 Safari/537.36 Edg/"
              + version
              + ".0.0.0";
      case 4 ->
          "Mozilla/5.0 (X11; Linux x86_64; rv:"
              + version
              + ".0) Gecko/20100101 Firefox/"
              + version
              + ".0";
      case 5, 6 ->
          "Mozilla/5.0 (iPhone; CPU iPhone OS 17_"
              + build
              + " like Mac OS X) AppleWebKit/605.1.15"
              + " (KHTML, like Gecko) Version/17."
              + build
              + " Mobile/15E148 Safari/604.1";
      case 7, 8 -> "Mozilla/5.0 (Linux; Android 10; K)" + chrome + "0.0 Mobile Safari/537.36";
      default ->
          "Mozilla/5.0 (Linux; Android 14; SM-A"
              + (100 + skewed(person, 300))
              + "F)"
              + chrome
              + (6000 + skewed(person, 8))
              + ".0 Mobile Safari/537.36";
    };
  }

  /** A value in [0, bound) whose frequency falls off as 1/value. */
  private static int skewed(SplittableRandom source, int bound) {
    return (int) Math.pow(bound + 1, source.nextDouble()) - 1;
  }
}
