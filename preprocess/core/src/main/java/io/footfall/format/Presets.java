package io.footfall.format;

import static io.footfall.format.Template.Trait.OPEN_END;
import static io.footfall.format.Template.Trait.OPTIONAL_QUOTES;

import java.util.List;

/** The formats that need no setting, apart from the combined format and its relatives. */
public final class Presets {
  /** Each {@code $NAME} is a {@link Meaning}. */
  private static final String LOAD_BALANCER =
      "$TIME $IGNORED $CLIENT:$NUMBER $IGNORED $PHASE_SECONDS $PHASE_SECONDS $PHASE_SECONDS"
          + " $STATUS $IGNORED $NUMBER $BYTES \"$ABSOLUTE_REQUEST\" \"$AGENT\"";

  private static final String HAPROXY =
      "$CLIENT:$NUMBER [$TIME] $IGNORED $IGNORED $NUMBER/$NUMBER/$NUMBER/$NUMBER/$MILLISECONDS"
          + " $STATUS $BYTES $COOKIES $IGNORED $IGNORED $IGNORED $CAPTURES \"$REQUEST\"";

  private static final String S3 =
      "$IGNORED $HOST [$TIME] $CLIENT $USER $IGNORED $IGNORED $IGNORED $REQUEST $STATUS $IGNORED"
          + " $BYTES $NUMBER $MILLISECONDS $NUMBER $REFERRER $AGENT";

  private static final String IIS =
      "date time s-ip cs-method cs-uri-stem cs-uri-query s-port cs-username c-ip cs(User-Agent)"
          + " cs(Referer) sc-status sc-substatus sc-win32-status time-taken";

  private static final String CLOUDFRONT =
      "date time x-edge-location sc-bytes c-ip cs-method cs(Host) cs-uri-stem sc-status cs(Referer)"
          + " cs(User-Agent) cs-uri-query cs(Cookie) x-edge-result-type x-edge-request-id"
          + " x-host-header cs-protocol cs-bytes time-taken x-forwarded-for ssl-protocol ssl-cipher"
          + " x-edge-response-result-type cs-protocol-version";

  private static final String CADDY_KEYS =
      """
      LOGGER logger
      TIME ts
      CLIENT request.client_ip request.remote_ip request.remote_addr
      HOST request.host
      USER user_id
      METHOD request.method
      TARGET request.uri
      PROTOCOL request.proto
      HEADERS request.headers
      REFERRER request.headers.Referer
      AGENT request.headers.User-Agent
      FORWARDED_FOR request.headers.X-Forwarded-For
      COOKIES request.headers.Cookie
      """;

  private static final String TRAEFIK_KEYS =
      """
      TIME StartUTC StartLocal
      CLIENT ClientHost ClientAddr
      HOST RequestHost
      USER ClientUsername
      METHOD RequestMethod
      TARGET RequestPath
      PROTOCOL RequestProtocol
      STATUS DownstreamStatus
      BYTES DownstreamContentSize
      NANOSECONDS Duration
      REFERRER request_Referer
      AGENT request_User-Agent
      FORWARDED_FOR request_X-Forwarded-For
      COOKIES request_Cookie
      """;

  /** What people call nginx's variables, where not by their own names. */
  private static final String USUAL_KEYS =
      """
      TIME time timestamp @timestamp
      CLIENT remote_ip client_ip clientip client ip
      FORWARDED_FOR x_forwarded_for x-forwarded-for x-forward-for forwarded_for xff
      HOST vhost
      USER user
      METHOD method
      TARGET url path
      QUERY request_query query
      PROTOCOL protocol request_proto
      STATUS status_code response_status response
      BYTES bytes size
      SECONDS duration
      REFERRER referer referrer
      AGENT user_agent useragent agent
      """;

  private Presets() {}

  public static List<Template> templates() {
    return List.of(
        split("$IGNORED " + LOAD_BALANCER).build("AWS ALB", Escaping.BACKSLASH, OPEN_END),
        split(HAPROXY).build("HAProxy HTTP", Escaping.HASH, OPEN_END),
        split(S3).build("Amazon S3", Escaping.NONE, OPEN_END, OPTIONAL_QUOTES));
  }

  /** The usual W3C fields, which are a guess, and so only for lines that no header governs. */
  public static List<Template> withoutHeader() {
    return List.of(
        W3cFormat.of("IIS with its default fields", IIS, ' '),
        W3cFormat.of("CloudFront", CLOUDFRONT, '\t'));
  }

  public static Template classicBalancer() {
    return split(LOAD_BALANCER).build("AWS ELB", Escaping.BACKSLASH, OPEN_END);
  }

  /** One mapping for three servers, whose keys do not clash, so that a line is read once. */
  public static KeyMapping json() {
    return new KeyMapping(
        "JSON of Caddy, Traefik or nginx",
        new Vocabulary(CADDY_KEYS + TRAEFIK_KEYS + NginxFormat.VARIABLES + USUAL_KEYS).slots());
  }

  private static Template.Builder split(String format) {
    return NginxFormat.split(format, (name, written) -> new Slot(Meaning.valueOf(name), written));
  }
}
