package io.footfall.settings;

import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import io.footfall.Printable;
import io.footfall.UsageException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/** One place in a settings file, set or not, which words its own errors with file and line. */
final class Setting {
  private static final String NO_PASSWORD =
      "must hold no password, since settings are recorded; use password_file.";

  /** The sections of the keys that people are apt to indent wrongly. */
  private static final Map<String, String> SECTIONS =
      Map.of(
          "methods",
          "pageviews",
          "statuses",
          "pageviews",
          "include",
          "pageviews",
          "exclude",
          "pageviews",
          "parameters",
          "pageviews",
          "count_bots",
          "pageviews",
          "timeout",
          "visits",
          "visitor",
          "visits",
          "mask_ip",
          "privacy",
          "key_file",
          "privacy");

  /** The indentation of a line, its dashes, and its key with the gap after it. */
  private static final Pattern LAYOUT = Pattern.compile("(?m)^[-\\h]*+(?:[\\w ]++:\\h++)?");

  private final String file;
  private final String name;
  private final @Nullable Node node;

  private Setting(String file, String name, @Nullable Node node) {
    this.file = file;
    this.name = name;
    this.node = node == null || node.getTag().equals(Tag.NULL) ? null : node;
  }

  static Setting root(String file, String yaml) {
    if (yaml.isBlank()) {
      return new Setting(file, "", null);
    }
    LoadSettings options = LoadSettings.builder().setSchema(new CoreSchema()).build();
    // Lines that were copied from a web page are laid out with no-break spaces.
    String spaced = LAYOUT.matcher(yaml).replaceAll(start -> start.group().replace('\u00A0', ' '));
    try {
      return new Setting(file, "", new Compose(options).composeString(spaced).orElse(null));
    } catch (MarkedYamlEngineException e) {
      throw new UsageException(
          "Cannot use %s, line %d: it is not YAML (%s); indent with spaces, and quote a value that starts with * or holds a colon."
              .formatted(
                  file,
                  e.getProblemMark().map(mark -> mark.getLine() + 1).orElse(1),
                  e.getProblem()),
          e);
    } catch (YamlEngineException e) {
      throw new UsageException(
          "Cannot use %s: it is not YAML (%s); save it as UTF-8 text."
              .formatted(file, e.getMessage()),
          e);
    }
  }

  /** Checks that this is a mapping with none but these keys, each at most once. */
  Setting withKeys(String... known) {
    Set<String> seen = new HashSet<>();
    for (NodeTuple entry : entries()) {
      String key = keyOf(entry);
      Setting place = new Setting(file, qualify(key), entry.getKeyNode());
      if (!Arrays.asList(known).contains(key)) {
        String meant =
            SECTIONS.containsKey(key)
                ? SECTIONS.get(key) + "." + key
                : qualify(nearest(key, known));
        throw place.error("is not a setting; did you mean " + meant + "?");
      }
      if (!seen.add(key)) {
        throw place.error("is set twice; keep one.");
      }
    }
    return this;
  }

  /** The entries of a mapping whose keys the user chooses, in their order. */
  Map<String, Setting> byName() {
    Map<String, Setting> named = new LinkedHashMap<>();
    for (NodeTuple entry : entries()) {
      String key = keyOf(entry);
      String place = qualify(Printable.of(key));
      if (named.put(key, new Setting(file, place, entry.getValueNode())) != null) {
        throw new Setting(file, place, entry.getKeyNode()).error("is set twice; keep one.");
      }
    }
    return named;
  }

  Setting get(String key) {
    for (NodeTuple entry : entries()) {
      if (keyOf(entry).equals(key)) {
        return new Setting(file, qualify(key), entry.getValueNode());
      }
    }
    return new Setting(file, qualify(key), null);
  }

  boolean isSet() {
    return node != null;
  }

  boolean isMapping() {
    return node instanceof MappingNode;
  }

  /** The items of a list. A single value is taken as a list of one. */
  List<Setting> items() {
    if (node instanceof SequenceNode list) {
      return list.getValue().stream().map(item -> new Setting(file, name, item)).toList();
    }
    return node == null ? List.of() : List.of(this);
  }

  /** Reads a value with a parser that returns null for a wrong one. */
  <T> T value(String expected, Function<String, @Nullable T> parser) {
    if (!(node instanceof ScalarNode scalar)) {
      throw error("must be " + expected + ".");
    }
    String text = CharMatcher.whitespace().trimFrom(scalar.getValue());
    T value = text.isEmpty() ? null : parser.apply(text);
    if (value == null) {
      throw error("must be %s, not \"%s\".".formatted(expected, Printable.of(scalar.getValue())));
    }
    return value;
  }

  <T> T valueOr(String fallback, String expected, Function<String, @Nullable T> parser) {
    return isSet() ? value(expected, parser) : requireNonNull(parser.apply(fallback));
  }

  <T> @Nullable T valueOrNull(String expected, Function<String, @Nullable T> parser) {
    return isSet() ? value(expected, parser) : null;
  }

  <T> List<T> listOr(List<String> fallback, String expected, Function<String, @Nullable T> parser) {
    return isSet()
        ? items().stream().<T>map(item -> item.value("a list of " + expected, parser)).toList()
        : fallback.stream().<T>map(text -> requireNonNull(parser.apply(text))).toList();
  }

  boolean isTrue() {
    return valueOr("false", "true or false", Setting::truth);
  }

  boolean isTrueOrUnset() {
    return !isSet() || isTrue();
  }

  <E extends Enum<E>> E choiceOr(E fallback) {
    Map<String, E> choices = new LinkedHashMap<>();
    for (E choice : fallback.getDeclaringClass().getEnumConstants()) {
      choices.put(choice.name().toLowerCase(Locale.ROOT), choice);
    }
    return valueOr(
        fallback.name(),
        String.join(" or ", choices.keySet()),
        text -> choices.get(text.toLowerCase(Locale.ROOT)));
  }

  /** A local path. A relative one starts from the folder of the settings file. */
  @Nullable Path pathOrNull() {
    return valueOrNull(
        "a local path", text -> Settings.isUri(text) || text.contains("\0") ? null : path(text));
  }

  /** A path as in {@link #pathOrNull}, or a Hadoop URI. */
  String location() {
    return value(
        "a path or a Hadoop URI",
        text ->
            text.contains("\0")
                ? null
                : Settings.isUri(text) || text.equals("-") ? text : path(text).toString());
  }

  @Nullable String locationOrNull() {
    return isSet() ? location() : null;
  }

  /** A secret that is in a variable of the environment, or in the file that this setting names. */
  Secret secret(String variable) {
    return new Secret(variable, name, pathOrNull());
  }

  /** A URL with the scheme of the example. The error never repeats it, in case of a password. */
  String jdbcUrl(String example) {
    String url = value("a URL such as " + example, text -> text);
    // An @ ends a login, unless it is in the value of an option, as in a Kerberos principal.
    if (url.matches("(?is).*(password\\d?=|pwd=|//(?![^@]*[;?]\\w+=)[^@]*@).*")) {
      throw error(NO_PASSWORD);
    }
    if (!url.startsWith(example.substring(0, example.indexOf("//")))) {
      throw error("must be a URL such as " + example + ".");
    }
    return url;
  }

  /** A server's URL, ending in a slash. The error never repeats it, in case of a password. */
  URI httpUrl(String example) {
    String complaint = "must be a URL such as %s.".formatted(example);
    String text = value("a URL such as " + example, given -> given);
    if (text.contains("@")) {
      throw error(NO_PASSWORD);
    }
    try {
      URI url = new URI(text.endsWith("/") ? text : text + "/");
      if (!text.matches("https?://[^?#]+") || url.getHost() == null || url.getPort() > 65_535) {
        throw error(complaint);
      }
      return url;
    } catch (URISyntaxException e) {
      throw error(complaint);
    }
  }

  UsageException error(String complaint) {
    String line =
        node == null
            ? ""
            : node.getStartMark().map(at -> ", line " + (at.getLine() + 1)).orElse("");
    return new UsageException(
        "Cannot use %s%s: %s %s".formatted(file, line, name.isEmpty() ? "it" : name, complaint));
  }

  private Path path(String text) {
    return text.startsWith("~/")
        ? Path.of(System.getProperty("user.home"), text.substring(2))
        : Path.of(file).resolveSibling(text);
  }

  /** A parser that takes a text as it is, if all of it matches. */
  static Function<String, @Nullable String> matching(String regex) {
    return text -> text.matches(regex) ? text : null;
  }

  static @Nullable Boolean truth(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "true", "yes", "on" -> true;
      case "false", "no", "off" -> false;
      default -> null;
    };
  }

  private List<NodeTuple> entries() {
    if (node instanceof MappingNode mapping) {
      return mapping.getValue();
    }
    if (node != null) {
      throw error("must hold lines of the form \"key: value\".");
    }
    return List.of();
  }

  private String keyOf(NodeTuple entry) {
    return new Setting(file, name, entry.getKeyNode()).value("a mapping of names", key -> key);
  }

  private String qualify(String key) {
    return name.isEmpty() ? key : name + "." + key;
  }

  private static String nearest(String key, String... known) {
    String typed = key.toLowerCase(Locale.ROOT);
    LevenshteinDistance distance = LevenshteinDistance.getDefaultInstance();
    return Collections.min(
        Arrays.asList(known), Comparator.comparing(other -> distance.apply(typed, other)));
  }
}
