package io.footfall.line;

import io.footfall.format.Escaping;

/** The fields of the line that was parsed last, still in its buffer and still escaped. */
public final class LoggedLine {
  final Span host = new Span();
  final Span address = new Span();
  final Span user = new Span();
  final Span method = new Span();
  final Span path = new Span();
  final Span query = new Span();
  final Span protocol = new Span();
  final Span referrer = new Span();
  final Span agent = new Span();
  final Span forwardedFor = new Span();

  /** The host in a target that is a whole URL. */
  final Span authority = new Span();

  /** Text that may hold cookies: their header, or whatever follows the agent. */
  final Span cookies = new Span();

  /** The visitor's cookie, where it has a field of its own. */
  final Span cookie = new Span();

  /** The buffer of the spans, which is not the reader's if the line had to be unwrapped. */
  byte[] line = new byte[0];

  Escaping escaping = Escaping.BACKSLASH;

  long epochSecond;
  int status;
  long bytes;
  boolean agentLogged;

  /** The response time, or {@link Digits#NONE}. */
  long nanoseconds;

  /** The whole line, if it is known to be ASCII with no escape; else empty. */
  final Span plain = new Span();

  /** Whether the line, hit or not, stops before its format does. */
  boolean cutShort;

  public long epochSecond() {
    return epochSecond;
  }

  boolean isPlain() {
    return plain.from < plain.to;
  }

  public boolean cutShort() {
    return cutShort;
  }
}
