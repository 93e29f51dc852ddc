package io.footfall.format;

import io.footfall.Printable;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads nginx's {@code log_format}. */
public final class NginxFormat {
  static final String VARIABLES =
      """
      CLIENT remote_addr proxy_protocol_addr realip_remote_addr
      FORWARDED_FOR http_x_forwarded_for proxy_add_x_forwarded_for
      FORWARDED_FOR http_cf_connecting_ip http_true_client_ip http_x_real_ip
      HOST host http_host server_name
      USER remote_user
      TIME time_iso8601 time_local msec
      REQUEST request
      METHOD request_method
      TARGET request_uri uri document_uri
      QUERY args query_string
      PROTOCOL server_protocol
      STATUS status
      BYTES body_bytes_sent bytes_sent
      SECONDS request_time
      REFERRER http_referer http_referrer
      AGENT http_user_agent
      COOKIES http_cookie
      NUMBER remote_port server_port
      """;

  private static final Vocabulary VOCABULARY = new Vocabulary(VARIABLES);
  private static final Pattern VARIABLE = Pattern.compile("\\$(?:\\{(\\w+)}|(\\w+))");

  private NginxFormat() {}

  /** Takes any number of directives, or the text of one format alone. */
  public static List<Template> parse(String text) {
    if (text.contains("log_format")) {
      return Directives.of(text, ';').stream().map(NginxFormat::directive).toList();
    }
    return List.of(
        template("your nginx format", Escaping.BACKSLASH, Directives.unescape(text.strip())));
  }

  /** The field that holds a request header, given its name in lower case. */
  public static Slot header(String name) {
    return VOCABULARY.slot("http_" + name.replace('-', '_'), name);
  }

  /** Splits text with {@code $name} in it, given the field of a name and its spelling. */
  static Template.Builder split(String format, BiFunction<String, String, Slot> slots) {
    Template.Builder template = new Template.Builder();
    Matcher variable = VARIABLE.matcher(format);
    int done = 0;
    while (variable.find()) {
      String name = variable.group(variable.group(1) == null ? 2 : 1);
      template.text(format.substring(done, variable.start()));
      template.field(slots.apply(name, "$" + name));
      done = variable.end();
    }
    template.text(format.substring(done));
    return template;
  }

  private static Template directive(List<String> words) {
    if (!words.get(0).equals("log_format") || words.size() < 3) {
      throw new FormatException(
          "must hold only directives like log_format NAME 'FORMAT'; not \"%s\"."
              .formatted(Printable.of(String.join(" ", words), 60)));
    }
    if (words.lastIndexOf("log_format") > 1) {
      throw new FormatException("lacks the semicolon that ends log_format " + words.get(1) + ".");
    }
    boolean escapes = words.get(2).startsWith("escape=");
    return template(
        "your nginx format " + words.get(1),
        escapes ? escaping(words.get(2)) : Escaping.BACKSLASH,
        String.join("", words.subList(escapes ? 3 : 2, words.size())));
  }

  private static Escaping escaping(String word) {
    return switch (word) {
      case "escape=default" -> Escaping.BACKSLASH;
      case "escape=json" -> Escaping.JSON;
      case "escape=none" -> Escaping.NONE;
      default ->
          throw new FormatException(
              "has %s, but nginx knows only default, json and none.".formatted(word));
    };
  }

  private static Template template(String name, Escaping escaping, String format) {
    return Directives.checked(split(format, NginxFormat::slot).build(name, escaping));
  }

  private static Slot slot(String variable, String written) {
    String name = variable.toLowerCase(Locale.ROOT);
    if (name.startsWith("cookie_")) {
      return new Slot(Meaning.COOKIE, variable.substring("cookie_".length()));
    }
    return name.startsWith("upstream_")
        ? new Slot(Meaning.IGNORED_LIST, written)
        : VOCABULARY.slot(name, written);
  }
}
