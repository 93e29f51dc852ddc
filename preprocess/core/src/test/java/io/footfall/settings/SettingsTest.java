package io.footfall.settings;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.footfall.Logs;
import io.footfall.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsTest {
  @TempDir Path folder;

  @Test
  void defaultsAreThoseOfTheManual() {
    Settings settings = Settings.defaults();
    assertThat(settings.site()).isEqualTo("default");
    assertThat(settings.inputs()).isEmpty();
    assertThat(settings.timezone().normalized()).isEqualTo(ZoneOffset.UTC);
    assertThat(settings.visitTimeout()).isEqualTo(Duration.ofMinutes(30));
    assertThat(settings.visitor().kind()).isEqualTo(VisitorBasis.Kind.IP_AND_AGENT);
    assertThat(settings.pageViews())
        .isEqualTo(
            new Settings.PageViews(
                List.of("GET"),
                List.of(200, 304),
                List.of(),
                List.of(),
                List.of("p", "page_id", "id"),
                false,
                Settings.defaults().pageViews().fromTag()));
    assertThat(settings.pageViews().fromTag().isEmpty()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        " \n",
        "# nothing yet\n",
        "---\n",
        "\uFEFF",
        "site:\npageviews:\n  # methods: [HEAD]\nvisits: ~\n",
        "pageviews: {methods: get, statuses: ['200', 304], include: [], count_bots: No}",
        "visits: {timeout: 1800s, visitor: IP + Agent}\nprivacy: {mask_ip: false}"
      })
  void theseSayNothingNew(String yaml) {
    assertThat(Logs.settings(yaml)).hasToString(Settings.defaults().toString());
  }

  @Test
  void readsAFileAsPeopleTypeIt() throws IOException {
    String yaml =
        """
        \uFEFFsite: https://WWW.Example.com/   # the blog
        inputs:
        - logs/access.log*
        - {path: ~/shop.log, site: Shop.Example.com, server: 1}
        timezone: europe/paris
        country_database: geo/own.mmdb
        visits:
            timeout: 45 min
            visitor: cookie:SID
        """;
    Path file = Files.writeString(folder.resolve("my.yaml"), yaml.replace("\n", "\r\n"));
    Settings settings = SettingsText.read(file).parse();

    assertThat(settings.site()).isEqualTo("example.com");
    assertThat(settings.inputs())
        .containsExactly(
            new Settings.Input(folder + "/logs/access.log*", null, null),
            new Settings.Input(
                System.getProperty("user.home") + "/shop.log", "shop.example.com", "1"));
    assertThat(settings.timezone()).isEqualTo(ZoneId.of("Europe/Paris"));
    assertThat(settings.countryDatabase()).isEqualTo(folder.resolve("geo/own.mmdb"));
    assertThat(settings.visitTimeout()).isEqualTo(Duration.ofMinutes(45));
    assertThat(settings.visitor().cookieName()).isEqualTo("SID");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "stream: {kafka: 'a:9092,b:9092', keep: 7d}",
        "stream:\n  kafka: a:9092, b:9092\n  keep: 7 days"
      })
  void brokersMayBeListedAsKafkaListsThemAndTimesGivenInDays(String yaml) {
    assertThat(new SettingsText("a.yaml", yaml).parse().stream())
        .extracting(StreamSettings::brokers, StreamSettings::keep)
        .containsExactly(List.of("a:9092", "b:9092"), Duration.ofDays(7));
  }

  @Test
  void aKerberosPrincipalIsNoLogin() {
    String url = "jdbc:hive2://hive:10000/default;principal=hive/_HOST@EXAMPLE.COM";

    assertThat(Logs.settings("hive: {url: '" + url + "'}").hive().url()).isEqualTo(url);
  }

  @ParameterizedTest
  @ValueSource(strings = {"file:/srv/landing", "file:///srv/landing", "hdfs:/landing"})
  void aUriMayHaveOneSlashAsHadoopPrintsIt(String uri) {
    assertThat(Logs.settings("collect: {landing: '" + uri + "'}").collect().landing())
        .isEqualTo(uri);
  }

  @Test
  void noBreakSpacesLayOutAFileAsSpacesDo() {
    String yaml = "site: a.example\nvisits:\n  timeout: 5m\ninputs:\n  - path: a\n    server: b\n";

    assertThat(new SettingsText("a.yaml", yaml.replace(' ', '\u00A0')).parse())
        .extracting(Settings::site, Settings::visitTimeout, read -> read.inputs().get(0).server())
        .containsExactly("a.example", Duration.ofMinutes(5), "b");
  }

  /** A {@code ¶} stands for a line end. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          site: a¶time_zone: UTC                | 2 | time_zone is not a setting; did you mean timezone?
          Site: a                               | 1 | did you mean site?
          pageviews:¶  exlude: [/a]             | 2 | did you mean pageviews.exclude?
          inputs:¶- path: a¶  sever: b          | 3 | did you mean inputs.server?
          site: a¶¶site: b                      | 3 | site is set twice
          just words                            | 1 | key: value
          visits: 30m                           | 1 | visits must hold lines
          visits:¶\\ttimeout: 30m               | 2 | it is not YAML
          pageviews:¶  exclude: [*?*]           | 2 | quote a value that starts with *
          site: [a, b]                          | 1 | site must be a name
          site: example.com/blog                | 1 | site must be a name
          timezone: Mars/Olympus                | 1 | not "Mars/Olympus"
          trusted_proxies:¶- ::1¶- 10.0.0.0/33  | 3 | not "10.0.0.0/33"
          visits: {timeout: 30}                 | 1 | such as 90s, 30m or 2h
          visits: {timeout: 0m}                 | 1 | visits.timeout must be
          visits: {visitor: cookie}             | 1 | cookie:NAME
          pageviews:¶  methods: GET, HEAD       | 2 | [GET, HEAD]
          pageviews: {statuses: [2xx]}          | 1 | not "2xx"
          pageviews: {include: [about]}         | 1 | start with / or *
          pageviews: {parameters: ['p=']}       | 1 | pageviews.parameters must be
          pageviews: {count_bots: maybe}        | 1 | true or false
          timeout: 30m                          | 1 | did you mean visits.timeout?
          inputs:¶- site: a                     | 2 | must give a path
          pageviews: {methods: []}              | 1 | nothing would be a page view
          pageviews: {include: ['/?p=1']}       | 1 | have no query
          engine: spark                         | 1 | threads or mapreduce
          hadoop: {keytab: a.keytab}            | 1 | both principal and keytab
          mysql: {url: localhost}               | 1 | jdbc:mysql://host/footfall
          mysql: {url: 'jdbc:mysql://a:b@h/d'}  | 1 | must hold no password
          hive: {url: 'jdbc:hive2://a:b;c@h'}   | 1 | must hold no password
          hive: {url: 'jdbc:hive2://a:b&c=@h'}  | 1 | must hold no password
          """)
  void anErrorNamesFileLineAndCure(String yaml, int line, String words) {
    assertThatThrownBy(() -> Logs.settings(yaml.replace('¶', '\n').translateEscapes()))
        .isInstanceOf(UsageException.class)
        .hasMessageStartingWith("Cannot use footfall.yaml, line " + line + ": ")
        .hasMessageContaining(words)
        .hasMessageNotContaining("\n");
  }

  @Test
  void namesAFileThatCannotBeRead() throws IOException {
    Path file = folder.resolve("my.yaml");
    assertThatThrownBy(() -> SettingsText.read(file))
        .isInstanceOf(UsageException.class)
        .hasMessageContainingAll(file.toString(), "no such file");
    Files.writeString(file, "site: café", ISO_8859_1);
    assertThatThrownBy(() -> SettingsText.read(file))
        .isInstanceOf(UsageException.class)
        .hasMessageContainingAll(file.toString(), "UTF-8");
  }

  @Test
  void aMistypedFileIsReadOrRefusedInASentence() {
    String yaml =
        """
        site: example.com
        inputs: [{path: a.log, server: web1}]
        timezone: UTC
        pageviews:
          exclude: ["*?*"]
        visits: {timeout: 30m}
        """;
    String slips = " \t\n:-[]{},'\"*&!#|>?%@\\";
    Random random = new Random(1);
    int refusals = 0;
    for (int trial = 0; trial < 3000; trial++) {
      int at = random.nextInt(yaml.length());
      String slip = String.valueOf(slips.charAt(random.nextInt(slips.length())));
      try {
        Logs.settings(new StringBuilder(yaml).replace(at, at + random.nextInt(3), slip).toString());
      } catch (UsageException refusal) {
        assertThat(refusal).hasMessageStartingWith("Cannot use footfall.yaml");
        refusals++;
      }
    }
    assertThat(refusals).isBetween(1000, 2999);
  }
}
