package io.footfall.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import io.footfall.Bundled;
import io.footfall.Logs;
import io.footfall.UsageException;
import io.footfall.batch.Bytes;
import io.footfall.clean.Cleaner;
import io.footfall.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;

/** What {@code infra/fuzz} gives to Jazzer: one target for each parser, with its first inputs. */
public enum Target {
  COMBINED(Target::isCombined),
  TEMPLATE(line -> !isCombined(line) && !line.startsWith("{")),
  JSON(line -> line.startsWith("{")),
  W3C(line -> line.startsWith("2025-03-10 ")),
  /** The first line of an input is a pasted format, and the rest a log. */
  PASTED(line -> false);

  private static final List<String> PREFIXES =
      List.of(
          "",
          "<134>Mar 10 10:00:00 web1 nginx[7]: ",
          "<190>1 2025-03-10T10:00:00Z web1 nginx - - [a b=\"c\"] ",
          "web-1  | 2025-03-10T10:00:00.1Z stdout F ");

  private static final Trial USUAL =
      new Trial(
          Logs.settings(
              """
              visits: {visitor: 'cookie:sid'}
              formats:
                haproxy_captures: [Host, User-Agent, X-Forwarded-For]
                local_timezone: Europe/Paris
                json: {time: at, client: a.b.ip, path: a.uri, status: code, duration_us: took}
              """));

  private static Target chosen;

  @SuppressWarnings("ImmutableEnumChecker") // no predicate has state
  private final Predicate<String> startsFrom;

  Target(Predicate<String> startsFrom) {
    this.startsFrom = startsFrom;
  }

  /** Takes the target's name, and the folder to write its first inputs to. */
  public static void main(String[] arguments) throws IOException {
    fuzzerInitialize(arguments);
    List<String> seeds = chosen.seeds();
    for (int i = 0; i < seeds.size(); i++) {
      Files.writeString(Path.of(arguments[1], "seed-" + i), seeds.get(i));
    }
  }

  public static void fuzzerInitialize(String[] arguments) throws IOException {
    chosen = valueOf(arguments[0].toUpperCase(Locale.ROOT));
    // The rules for agents and countries load now, so that this is not taken for a hang.
    USUAL.check(Logs.view(0, "/", "-").getBytes(UTF_8));
  }

  public static void fuzzerTestOneInput(byte[] input) throws IOException {
    chosen.check(input);
  }

  void check(byte[] input) throws IOException {
    if (this != PASTED) {
      USUAL.check(input);
      return;
    }
    int lineEnd = Bytes.find(input, 0, input.length, '\n');
    String format = new String(input, 0, lineEnd, UTF_8);
    String server = format.contains("$") ? "nginx" : "apache";
    Settings settings;
    try {
      settings = Logs.settings("formats: {%s: %s}".formatted(server, new Gson().toJson(format)));
    } catch (UsageException refused) {
      return;
    }
    new Trial(settings).check(Arrays.copyOfRange(input, lineEnd, input.length));
  }

  List<String> seeds() {
    List<String> seeds = new ArrayList<>();
    for (String line : Bundled.text(Cleaner.class, "lines.txt").lines().toList()) {
      if (line.matches("[^ #].*") && startsFrom.test(line)) {
        seeds.add(PREFIXES.get(seeds.size() % PREFIXES.size()) + line);
        seeds.add(line);
        seeds.add("{\"log\":" + new Gson().toJson(line) + "}");
      }
    }
    if (this == W3C || this == PASTED) {
      String file = name().toLowerCase(Locale.ROOT) + ".txt";
      seeds.addAll(List.of(Bundled.text(Target.class, file).split("\n\n")));
    }
    return seeds;
  }

  private static boolean isCombined(String line) {
    return line.contains("0] \"");
  }
}
