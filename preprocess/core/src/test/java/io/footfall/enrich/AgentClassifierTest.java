package io.footfall.enrich;

import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.Bundled;
import io.footfall.Logs;
import io.footfall.enrich.AgentRules.Published;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;

class AgentClassifierTest {
  private static final AgentClassifier AGENTS = new AgentClassifier();

  @ParameterizedTest
  @CsvFileSource(resources = "people.txt", delimiter = '|', nullValues = "-")
  void readsAPerson(String device, String browser, String os, String header) {
    assertThat(AGENTS.classify(header))
        .as(header)
        .isEqualTo(new Agent(null, null, browser, os, device));
  }

  @ParameterizedTest
  @CsvFileSource(resources = "bots.txt", delimiter = '|')
  void namesABot(String name, String header) {
    assertThat(AGENTS.classify(header).botName()).as(header).isEqualTo(name);
    assertThat(AGENTS.classify(header).device()).isEqualTo("other");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          search     | Mozilla/5.0 (compatible; bingbot/2.0)
          ai         | Mozilla/5.0 (compatible; GPTBot/1.2)
          ai         | Mozilla/5.0 (compatible; OAI-SearchBot/1.0)
          monitor    | Mozilla/5.0+(compatible; UptimeRobot/2.0)
          scanner    | Mozilla/5.0 zgrab/0.x
          library    | curl/8.5.0
          library    | python-requests/2.32.3
          library    | WordPress/6.5; https://example.org
          seo        | Mozilla/5.0 (compatible; AhrefsBot/7.0)
          preview    | facebookexternalhit/1.1
          archive    | ia_archiver
          automation | Mozilla/5.0 (X11; Linux x86_64) HeadlessChrome/126.0.0.0 Safari/537.36
          search     | HarbourSearchBot/0.1
          ai         | HarbourBot/0.1 (collects text for an LLM)
          monitor    | Harbour-Uptime/0.1
          scanner    | HarbourScanner/0.1
          feed       | Quayside feed 12 subscribers
          research   | HarbourBot/0.1 (a research project)
          library    | Harbour-HttpClient/0.1
          other      | HarbourBot/0.1
          other      | WP Rocket/Preload
          other      | lscache_walker
          """)
  void findsThePurposeOfListedAndUnlistedBots(String purpose, String header) {
    assertThat(AGENTS.classify(header).botPurpose()).as(header).isEqualTo(purpose);
  }

  @Test
  void boundsTheNameOfAHugeAgent() {
    assertThat(AGENTS.classify("a".repeat(500) + "bot" + " (".repeat(400_000)).botName())
        .hasSizeLessThan(100);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " ~ ",
      textBlock =
          """
          colou?r ~ color
          ab*c ~ ac
          ab{0,2}c ~ ac
          ab{2}c ~ abbc
          ab+?c ~ abbc
          one|two ~ two
          x(?:one|)y ~ xy
          x(one|two)?y ~ xy
          x(?:one|\\d+)y ~ x1y
          [Ss]pider ~ Spider
          [ab]cd ~ bcd
          a[\\])|]b ~ a|b
          a(?!bcd)b ~ ab
          (?<!xyz)a\\.b\\b ~ a.b
          """)
  void thePrefilterPassesWhatAPatternMatches(String regex, String text) {
    AgentRules rules = new AgentRules(List.of(new Published(regex, "found")), 0);
    assertThat(rules.name(new AgentText(text))).isEqualTo("found");
  }

  @Test
  void thePrefilterChangesNoAnswerOfTheBundledRules() {
    AgentClassifier.RuleFile file = AgentClassifier.RuleFile.bundled();
    assertSameAnswers(file.browsers(), 0);
    assertSameAnswers(file.systems(), 0);
    assertSameAnswers(file.bots(), Pattern.CASE_INSENSITIVE);
    assertSameAnswers(file.botNames(), 0);
  }

  /** Tries each rule on the example agents and on texts that are spliced from its own pattern. */
  private static void assertSameAnswers(List<Published> published, int flags) {
    Random random = new Random(1);
    List<AgentText> examples =
        Stream.of("people.txt", "bots.txt")
            .flatMap(name -> Bundled.text(AgentClassifierTest.class, name).lines())
            .map(row -> new AgentText(row.substring(row.lastIndexOf('|') + 1).strip()))
            .toList();
    int matchedRules = 0;
    for (Published rule : published) {
      Pattern plain = Pattern.compile(rule.regex(), flags);
      AgentRules filtered = new AgentRules(List.of(rule), flags);
      List<AgentText> agents = new ArrayList<>(examples);
      for (int i = 0; i < 40; i++) {
        agents.add(new AgentText(likelyMatch(rule.regex(), random)));
      }
      List<AgentText> matches =
          agents.stream().filter(agent -> plain.matcher(agent.text()).find()).toList();
      assertThat(agents.stream().filter(agent -> filtered.name(agent) != null).map(AgentText::text))
          .as(rule.regex())
          .isEqualTo(matches.stream().map(AgentText::text).toList());
      matchedRules += matches.isEmpty() ? 0 : 1;
    }
    assertThat(matchedRules).isGreaterThan(published.size() * 3 / 4);
  }

  private static final Pattern CLASS = Pattern.compile("\\[(?:\\\\.|[^]])+]");
  private static final Pattern INNERMOST_GROUP =
      Pattern.compile("\\((\\?<?[:=!])?([^()]*)\\)(\\??)");

  /** Spells a pattern out roughly, choosing among its alternatives at random. */
  private static String likelyMatch(String regex, Random random) {
    String text = regex.replace("\\(", "«").replace("\\)", "»").replace("\\b", "");
    text =
        CLASS
            .matcher(text)
            .replaceAll(
                set ->
                    set.group().matches(".\\w.*")
                        ? set.group().substring(1, 2)
                        : Logs.pick(random, List.of("1", " ", "/")));
    text = "(" + text + ")";
    for (String before = ""; !text.equals(before); ) {
      before = text;
      text =
          INNERMOST_GROUP
              .matcher(text)
              .replaceAll(
                  group ->
                      String.valueOf(group.group(1)).endsWith("!")
                              || (!group.group(3).isEmpty() && random.nextBoolean())
                          ? ""
                          : Matcher.quoteReplacement(
                              Logs.pick(random, List.of(group.group(2).split("\\|", -1)))));
    }
    return text.replace("\\d", "1")
        .replace("\\s", " ")
        .replaceAll(random.nextBoolean() ? ".(?:\\?|\\*|\\{0,\\d*})" : "\\?", "")
        .replaceAll("\\{[\\d,]+}|(?<!\\\\)[+*?^$]|\\\\", "")
        .replace('«', '(')
        .replace('»', ')');
  }
}
