package io.footfall.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.footfall.Logs;
import io.footfall.Tables;
import io.footfall.UsageException;
import io.footfall.table.Hits;
import io.footfall.table.Rejects;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Formats that the settings or a log's header describe. */
class OwnFormatsTest {
  @Test
  void readsApacheDirectivesAsTheyStand() throws IOException {
    String yaml =
        """
        visits: {visitor: 'cookie:sid'}
        formats:
          apache: |
            # from apache2.conf
            LogFormat "%h %l %u %t \\"%r\\" %>s %b" common
            LogFormat "%v:%p %{X-Forwarded-For}i %a %u %t \\"%m %U%q %H\\" %s %>s %O \\
            \\"%!200{Referer}i\\" \\"%{User-agent}i\\"\\t%{other}C %{sid}C 100%% %T %D" timed
        """;
    String log =
        """
        192.0.2.1 - Ann Lee [10/Mar/2025:10:00:00 +0000] "GET /a HTTP/1.1" 200 -
        example.com:443 192.0.2.99, 203.0.113.6 10.0.0.1 - [10/Mar/2025:10:00:00 +0000] \
        "GET /a b?c=1 HTTP/1.1" 302 404 700 "-" "8\\" Reader \\\\"\tx 42 100% 1 1499600
        """;
    assertThat(hits(yaml, log, "site ip remote_user path query status bytes"))
        .containsExactly(
            "default 192.0.2.1 Ann Lee /a null 200 0",
            "example.com 203.0.113.6 null /a b c=1 404 700");
    assertThat(hits(yaml, log, "user_agent visitor_cookie duration_ms"))
        .containsExactly("null null null", "8\" Reader \\ 42 1500");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          %{sec}t.%{msec_frac}t                        | 1741600800.999
          %{begin:msec}t                               | 1741600800999
          %{usec}t                                     | 1741600800999999
          %{%Y-%m-%dT%H:%M:%S%z}t                      | 2025-03-10T03:00:00-0700
          [%{%d/%b/%Y %T}t.%{usec_frac}t %{end:%z}t]   | [10/Mar/2025 10:00:00.000001 +0000]
          %{%F %T}t                                    | 2025-03-10 11:00:00
          %{%a, %e %B %y %R}t                          | Mon, 10 March 25 11:00
          %{%Y%m%d%H%M%S}t                             | 20250310110000
          %{%y%m%d%H%M%S}t                             | 250310110000
          %{%D%H%M}t                                   | 03/10/251100
          %{%A %d%h%y%R}t                              | Monday 10Mar2511:00
          %{%F%t%T %%F}t                               | 2025-03-10\t11:00:00 %F
          %{%F %T %Z}t                                 | 2025-03-10 11:00:00 CET
          %{%F %T}t.%{msec_frac}t%{%Z}t                | 2025-03-10 11:00:00.999CET
          %{%s}t                                       | 1741600800
          %{sec}t%{msec_frac}t                         | 1741600800999
          %{%s}t%{usec_frac}t%{%z}t                    | 1741600800999999+0100
          """)
  void readsApachesTimes(String layout, String logged) throws IOException {
    String yaml = "formats: {local_timezone: Europe/Paris, apache: '%h " + layout + " %>s %U'}";
    assertThat(hits(yaml, "192.0.2.1 " + logged + " 200 /a", "hit_time"))
        .containsExactly("2025-03-10T10:00:00Z");
  }

  @ParameterizedTest
  @CsvSource({
    "%y%m%d%H%M, 9912312359, 1999-12-31T23:59:00Z",
    "%y%m%d%H%M, 2001020304, 2020-01-02T03:04:00Z",
    "%a %b %e %T %Y, Wed Mar  5 10:00:00 2025, 2025-03-05T10:00:00Z",
    "%F %T %z %Z, 2025-03-10 11:00:00 +0100 CET, 2025-03-10T10:00:00Z",
    "%s %Z, 1741600800 CET, 2025-03-10T10:00:00Z"
  })
  void readsStrftimeWithNoLocalZone(String layout, String logged, String time) throws IOException {
    String yaml = "formats: {apache: '%h %{" + layout + "}t %>s %U'}";
    assertThat(hits(yaml, "192.0.2.1 " + logged + " 200 /a", "hit_time")).containsExactly(time);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "%c", "%C", "%g", "%G", "%I", "%j", "%k", "%l", "%n", "%p", "%P", "%r", "%u", "%U", "%V",
        "%w", "%W", "%x", "%X", "%+", "%Ey", "%Od", "%-d", "%_H", "%^b", "%04Y"
      })
  void namesTheStrftimeConversionThatItCannotRead(String conversion) {
    assertThatThrownBy(
            () -> Logs.settings("formats: {apache: '%h %{%F %T " + conversion + "}t %>s %U'}"))
        .hasMessageContaining("has " + conversion + " in a time, which Footfall cannot read");
  }

  @Test
  void readsNginxDirectivesAsTheyStand() throws IOException {
    String yaml =
        """
        visits: {visitor: 'cookie:sid'}
        formats:
          nginx: |
            log_format timed '$remote_addr:$remote_port $time_iso8601 $request_method '  # who
                             "$scheme://$host$uri$is_args$args $status $upstream_addr "
                             '$upstream_status ${request_time}s "$http_cookie" $http_user_agent';
            log_format json escape=json '{"t":$msec,"c":"$remote_addr","r":"$request",'
              '"s":$status,"u":"$http_user_agent","id":"$cookie_sid"}';
            log_format raw escape=none '$remote_addr|$time_local|$status|$request_uri|"$http_user_agent"';
        """;
    String log =
        """
        2001:db8::7:4711 2025-03-10T11:00:00+01:00 GET https://example.com/a?b 200 \
        10.1.0.7:80, 10.1.0.8:80 : 10.1.0.9:80 502, 404 : 200 0.020s "xsid=1; sid=2" 8\\x22 Reader
        {"t":1741600800.123,"c":"192.0.2.1","r":"GET /\\"b HTTP/1.1","s":200,"u":"\\u0041","id":"3"}
        192.0.2.1|10/Mar/2025:10:00:00 +0000|200|/c|"8" \\x22"
        """;
    assertThat(hits(yaml, log, "site ip path query duration_ms visitor_cookie user_agent"))
        .containsExactly(
            "example.com 2001:db8::7 /a b 20 2 8\" Reader",
            "default 192.0.2.1 /\"b null null 3 A",
            "default 192.0.2.1 /c null null null 8\" \\x22");
    assertThat(hits(yaml, log, "hit_time")).containsOnly("2025-03-10T10:00:00Z");
  }

  @Test
  void dropsTheDashThatNginxLogsForNoArguments() throws IOException {
    String yaml = "formats: {nginx: '$remote_addr $msec $status $uri$is_args$args'}";
    String start = "192.0.2.1 1741600800.000 200 ";
    assertThat(hits(yaml, start + "/a-\n" + start + "/b--\n" + start + "/c?d-", "path query"))
        .containsExactly("/a null", "/b- null", "/c d-");
  }

  @Test
  void anOwnFormatComesFirstAndTheOthersRemain() throws IOException {
    String yaml =
        """
        formats:
          apache: '%h %l %u %t \\"%r\\" %>s %b \\"%{Referer}i\\" \\"%{User-Agent}i\\" %D'
        """;
    String line = Logs.line("192.0.2.1", 0, "GET /a", 200, "-", "Reader");
    String log = String.join("\n", line + " 7000", line, line + " \"-\"", "a.example " + line);
    assertThat(hits(yaml, log, "site ip user_agent duration_ms"))
        .containsExactly(
            "default 192.0.2.1 Reader 7",
            "default 192.0.2.1 Reader null",
            "default 192.0.2.1 Reader null",
            "a.example 192.0.2.1 Reader null");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "<6>", "web | ", "Mar 10 10:00:00 web1 a: ", "2025-03-11T00:00:00Z "})
  void anOwnFormatIsToldFromItsPrefix(String prefix) throws IOException {
    String yaml =
        "formats: {apache: ['%h %l %u %t %>s %U', '%{%FT%T%z}t %h %>s %U', '%h | %{sec}t | %>s |"
            + " %U']}";
    String log =
        """
        192.0.2.1 - - [10/Mar/2025:10:00:00 +0000] 200 /a
        2025-03-10T10:00:00+0000 192.0.2.2 200 /b
        ::1 | 1741600800 | 200 | /c
        """;
    assertThat(hits(yaml, log.replaceAll("(?m)^", prefix), "ip remote_user hit_time"))
        .containsExactly(
            "192.0.2.1 null 2025-03-10T10:00:00Z",
            "192.0.2.2 null 2025-03-10T10:00:00Z",
            "::1 null 2025-03-10T10:00:00Z");
  }

  @Test
  void readsJsonByTheKeysGiven() throws IOException {
    String yaml =
        """
        formats:
          json:
            time: at
            client: http.peer.ip
            method: http.verb
            path: http.target
            status: code
            duration_ms: duration
        """;
    String log =
        """
        {"at":"2025-03-10 10:00:00","http":{"peer.ip":"192.0.2.1","verb":"GET","target":"/a"},"code":200,"duration":8}
        {"code":"404","http.target":"/b","x":[{"code":500}],"http.peer":{"ip":"192.0.2.2"},"at":"1741600800"}
        {"time":1741600800,"remote_addr":"192.0.2.3","request":"GET /c","status":200,"duration":8}
        """;
    assertThat(hits(yaml, log, "ip path status duration_ms"))
        .containsExactly("192.0.2.1 /a 200 8", "192.0.2.2 /b 404 null", "192.0.2.3 /c 200 8000");
  }

  @ParameterizedTest
  @CsvSource({"2s, 2000", "12ms, 12", "3000us, 3", "3000µs, 3", "4000000ns, 4", "1m2s, null"})
  void readsAResponseTimeWithOneUnitOnly(String logged, String milliseconds) throws IOException {
    String line =
        "{\"ts\":1741600800,\"ip\":\"192.0.2.1\",\"path\":\"/\",\"status\":200,\"duration\":\"%s\"}";
    assertThat(hits("", line.formatted(logged), "duration_ms")).containsExactly(milliseconds);
  }

  @Test
  void aRejectThatIsReadAgainGivesTheHitOfItsLine() throws IOException {
    String yaml = "formats: {nginx: '$remote_addr $msec $status $uri'}";
    byte[] line = "192.0.2.1 1741600800.000 200 /café".getBytes(ISO_8859_1);
    String kept = Logs.clean("", line).tables().show(Rejects.TABLE, "line_text").get(0);
    assertThat(hits(yaml, kept, "path"))
        .containsExactly("/caf%E9")
        .isEqualTo(Logs.clean(yaml, line).tables().show(Hits.TABLE, "path"));
  }

  @Test
  void readsHaproxysCapturesAndLocalTime() throws IOException {
    String yaml =
        """
        visits: {visitor: 'cookie:sid'}
        formats:
          haproxy_captures: [Host, Accept, User-Agent, X-Forwarded-For]
          local_timezone: Europe/Paris
        """;
    String line =
        "10.0.0.1:4711 [10/%s/2025:11:00:00.655] web shop/s1 1/0/2/30/34 200 512 sid=7 - ----"
            + " 1/1/0/0/0 0/0 %s \"GET / HTTP/1.1\"\n";
    String log =
        line.formatted("Mar", "{example.com|*/*|A #7C#22 Reader|203.0.113.6} {text/html}")
            + line.formatted("Jul", "{|||}");
    assertThat(hits(yaml, log, "hit_time site ip user_agent visitor_cookie agent_logged"))
        .containsExactly(
            "2025-03-10T10:00:00Z example.com 203.0.113.6 A |\" Reader 7 1",
            "2025-07-10T09:00:00Z default 10.0.0.1 null 7 1");
  }

  @Test
  void followsW3cHeadersAndKeepsToUtc() throws IOException {
    String yaml = "{visits: {visitor: 'cookie:sid'}, formats: {local_timezone: Asia/Tokyo}}";
    String log =
        """
        #Fields: date time c-ip cs-uri-stem sc-status cs(User-Agent) cs(Cookie) X-Forwarded-For time-taken
        2025-03-10 10:00:00 10.0.0.1 /a+b 200 A+Reader a=1;+sid=2 192.0.2.99,+203.0.113.6 15
        2025-03-10 10:00:00 10.0.0.1 /more 200 A+Reader - - 15 1
        #Fields: time-taken sc-status cs-uri cs(User-Agent) c-ip time date
        0.5  404 "/b?c" "8"" C++ Reader" 192.0.2.1 10:00:01.5 "2025-03-10"
        7\t200\t/c\tA Reader\t192.0.2.2\t10:01\t2025-03-10
        """;
    assertThat(hits(yaml, log, "hit_time ip path user_agent visitor_cookie duration_ms"))
        .containsExactly(
            "2025-03-10T10:00:00Z 203.0.113.6 /a+b A Reader 2 15",
            "2025-03-10T10:00:01Z 192.0.2.1 /b 8\" C++ Reader null 500",
            "2025-03-10T10:01:00Z 192.0.2.2 /c A Reader null 7");
    assertThat(clean(yaml, log).show(Rejects.TABLE, "line_number", "reason"))
        .containsExactly("3 wrong_fields");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2025-03-10 10:00:00 10.0.0.1 GET /a - 80 - 192.0.2.1 Reader - 200 0 0 15",
        "2025-03-10\t10:00:00\tFRA2\t5\t192.0.2.1\tGET\td.example\t/a\t200\t-\tReader\t-\t-\tHit"
            + "\tid\texample.com\thttps\t9\t0.001\t-\t-\t-\tHit\tHTTP/2.0"
      })
  void guessesNoDefaultFieldsUnderAHeaderThatLacksTheClient(String line) throws IOException {
    String log = line + "\n#Fields: date time cs-uri-stem sc-status\n" + line;
    assertThat(hits("", log, "line_number ip")).containsExactly("1 192.0.2.1");
    assertThat(clean("", log).show(Rejects.TABLE, "line_number", "reason"))
        .containsExactly("3 bad_header");
  }

  @Test
  void guessesDefaultFieldsForALineThatIsShorterThanItsHeader() throws IOException {
    String log =
        """
        #Fields: date time s-sitename s-computername s-ip cs-method cs-uri-stem cs-uri-query s-port \
        cs-username c-ip cs-version cs(User-Agent) cs(Cookie) cs(Referer) cs-host sc-status time-taken
        2025-03-10 10:00:00 10.0.0.1 GET /a - 80 - 192.0.2.1 Reader - 200 0 0 15
        """;
    assertThat(hits("", log, "ip path")).containsExactly("192.0.2.1 /a");
  }

  @Test
  void aRejectKeepsNoClientThatRanIntoItsHeader() throws IOException {
    String log = "#Fields: date Time x-edge-location c-i2025-03-10 10:00:00 192.0.2.1\nodd";
    assertThat(clean("", log).show(Rejects.TABLE, "w3c_fields"))
        .containsExactly("date Time x-edge-location - - -");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          apache: 'LogFormat "%h %t %r" short'              | has no status in your Apache format short
          apache: 'LogFormat "%h %t %r %>s'                 | a quote that is never closed
          apache: 'CustomLog access.log combined'           | only directives like LogFormat
          apache: '%h %t %r %>s %Z'                         | has %Z, which is no field
          apache: '%h %{%j}t %r %>s'                        | has %j in a time
          apache: '%h %{%F %T %Z}t %r %>s'                  | set formats.local_timezone
          apache: '%h %{%F %aT%T}t %r %>s'                  | nothing between %a and T
          apache: '%h %{%Y %d %bat%T}t %r %>s'              | nothing between %b and a
          apache: '%h %{%Y %a%d %b %T}t %r %>s'             | nothing between %a and %d
          apache: '%{sec}t%h %r %>s'                        | nothing between %{sec}t and %h
          apache: '%h %t.%{msec_frac}t%>s %r'               | nothing between %{msec_frac}t and %>s
          apache: '%h %{%T}t %r %>s'                        | has no date and time
          apache: '%h%u %t %r %>s'                          | nothing between %h and %u
          nginx: '$remote_addr $msec $uri$args $status'     | nothing between $uri and $args
          nginx: '$time_local $request $status'             | has no client
          nginx: '$remote_addr $msec $status'               | has no request or path
          nginx: '#$remote_addr $msec $uri $status'         | marks a comment
          nginx: '$remote_addr $msec\\n$uri $status'        | has a line end inside
          nginx: 'log_format a escape=xml "$status";'       | only default, json and none
          nginx: 'log_format a "$status" log_format b "$a"' | lacks the semicolon
          nginx: {main: x}                                  | must be a log_format directive
          json: {time: t, client: c, path: p}               | names no key for the status
          json: {time: t, client: c, path: p, status: p}    | names one key twice
          json: {tme: t}                                    | did you mean formats.json.time?
          local_timezone: Mars                              | must be a zone
          """)
  void refusesAWrongFormat(String setting, String complaint) {
    assertThatThrownBy(() -> Logs.settings("formats:\n  " + setting))
        .isInstanceOf(UsageException.class)
        .hasMessageStartingWith("Cannot use footfall.yaml, line 2: formats.")
        .hasMessageContaining(complaint);
  }

  private static List<String> hits(String yaml, String log, String columns) throws IOException {
    return clean(yaml, log).show(Hits.TABLE, columns.split(" "));
  }

  private static Tables clean(String yaml, String log) throws IOException {
    return Logs.clean(yaml, log.getBytes(UTF_8)).tables();
  }
}
