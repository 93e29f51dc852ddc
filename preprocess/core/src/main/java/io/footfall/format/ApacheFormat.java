package io.footfall.format;

import io.footfall.Printable;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads Apache's {@code LogFormat}. */
public final class ApacheFormat {
  private static final Vocabulary VOCABULARY =
      new Vocabulary(
          """
          CLIENT a h {c}a {c}h
          FORWARDED_FOR {x-forwarded-for}i {cf-connecting-ip}i {true-client-ip}i {x-real-ip}i
          HOST v V {host}i
          USER u
          EPOCH {sec}t {msec}t {usec}t
          FRACTION {msec_frac}t {usec_frac}t
          REQUEST r
          METHOD m
          TARGET U
          QUERY q
          PROTOCOL H
          STATUS >s s
          BYTES b B O
          MICROSECONDS D {us}T
          MILLISECONDS {ms}T
          SECONDS T {s}T
          REFERRER {referer}i {referrer}i
          AGENT {user-agent}i
          COOKIES {cookie}i
          NUMBER p {canonical}p {local}p {remote}p
          """);

  /** The letters of mod_log_config, mod_logio and mod_ssl. */
  private static final String LETTERS = "aAbBcCDefhHiIklLmnoOpPqrRsStTuUvVxX";

  private static final Pattern FIELD =
      Pattern.compile("%([!<>,\\d]*)(?:\\{([^}]*)})?([!<>,\\d]*)(\\^..|.?)", Pattern.DOTALL);

  private static final Vocabulary STRFTIME =
      new Vocabulary(
          """
          YEAR Y
          SHORT_YEAR y
          MONTH m b h B
          DAY d e
          HOUR H
          MINUTE M
          SECOND S
          ZONE z
          EPOCH s
          IGNORED_LIST a A Z
          """);

  private static final Map<String, String> SHORTHANDS =
      Map.of("%F", "%Y-%m-%d", "%D", "%m/%d/%y", "%T", "%H:%M:%S", "%R", "%H:%M", "%t", "\t");

  /** A conversion of strftime with its flags, width and modifier, or any one character. */
  private static final Pattern TIME_PART =
      Pattern.compile("%[-_0^#+]*\\d*[EO]?[A-Za-z]|%?.", Pattern.DOTALL);

  /** A name, and a letter that could be taken for one of its own. */
  private static final Pattern ENDLESS_NAME = Pattern.compile("%[bBh][a-z]|%[aAZ][A-Za-z]");

  private ApacheFormat() {}

  /** Whether a zone is only named. That gives no offset, as CST is in China, Cuba and Chicago. */
  public static boolean needsLocalZone(Template template) {
    Set<Meaning> absolute = Set.of(Meaning.TIME, Meaning.EPOCH, Meaning.ZONE);
    return template.slots().stream().anyMatch(slot -> slot.name().contains("%Z"))
        && template.slots().stream().map(Slot::meaning).noneMatch(absolute::contains);
  }

  /** Takes any number of directives, or the text of one format alone. */
  public static List<Template> parse(String text) {
    if (Pattern.compile("(?im)^\\s*(LogFormat|CustomLog)\\s").matcher(text).find()) {
      return Directives.of(text, '\n').stream().map(ApacheFormat::directive).toList();
    }
    return List.of(template("your Apache format", Directives.unescape(text.strip())));
  }

  private static Template directive(List<String> words) {
    if (words.get(0).equalsIgnoreCase("LogFormat") && words.size() >= 2 && words.size() <= 3) {
      String nickname = words.size() == 3 ? " " + words.get(2) : "";
      return template("your Apache format" + nickname, words.get(1));
    }
    if (words.get(0).equalsIgnoreCase("CustomLog")
        && words.size() >= 3
        && words.get(2).contains("%")) {
      return template("your Apache format", words.get(2));
    }
    throw new FormatException(
        "must hold only directives like LogFormat \"FORMAT\" NAME, not \"%s\"."
            .formatted(Printable.of(String.join(" ", words), 60)));
  }

  private static Template template(String name, String format) {
    Template.Builder template = new Template.Builder();
    Matcher field = FIELD.matcher(format);
    int done = 0;
    while (field.find()) {
      template.text(format.substring(done, field.start()));
      add(field, template);
      done = field.end();
    }
    template.text(format.substring(done));
    return Directives.checked(template.build(name, Escaping.BACKSLASH));
  }

  private static void add(Matcher field, Template.Builder template) {
    String letter = field.group(4);
    String argument = field.group(2) == null ? "" : field.group(2);
    if (letter.equals("%")) {
      template.text("%");
    } else if (letter.equals("t")) {
      addTime(argument.replaceFirst("^(begin|end)(:|$)", ""), field.group(), template);
    } else if (letter.equals("C")) {
      template.field(new Slot(Meaning.COOKIE, argument));
    } else if (letter.length() == 3 || (letter.length() == 1 && LETTERS.contains(letter))) {
      boolean isFinal = letter.equals("s") && field.group().contains(">");
      String key = argument.isEmpty() ? "" : "{" + argument.toLowerCase(Locale.ROOT) + "}";
      template.field(VOCABULARY.slot(isFinal ? ">s" : key + letter, field.group()));
    } else {
      throw new FormatException(
          "has %s, which is no field of Apache's.".formatted(Printable.of(field.group())));
    }
  }

  private static void addTime(String layout, String written, Template.Builder template) {
    Slot number = VOCABULARY.slot("{" + layout + "}t", written);
    if (layout.isEmpty()) {
      template.text("[");
      template.field(new Slot(Meaning.TIME, written));
      template.text("]");
    } else if (number.meaning() != Meaning.IGNORED) {
      template.field(number);
    } else {
      addStrftime(layout, template);
    }
  }

  private static void addStrftime(String layout, Template.Builder template) {
    Matcher parts = TIME_PART.matcher(layout);
    while (parts.find()) {
      String part = parts.group();
      if (part.equals("%") || part.equals("%%")) {
        template.text("%");
      } else if (!part.startsWith("%")) {
        template.text(part);
      } else if (SHORTHANDS.containsKey(part)) {
        addStrftime(SHORTHANDS.get(part), template);
      } else if (ENDLESS_NAME.matcher(layout.substring(parts.start())).lookingAt()) {
        throw Template.touching(part, layout.substring(parts.end(), parts.end() + 1));
      } else {
        template.field(conversion(part));
      }
    }
  }

  private static Slot conversion(String written) {
    Slot slot = STRFTIME.slot(written.substring(1), written);
    if (slot.meaning() == Meaning.IGNORED) {
      throw new FormatException(
          "has %s in a time, which Footfall cannot read; log %%t instead."
              .formatted(Printable.of(written)));
    }
    return slot;
  }
}
