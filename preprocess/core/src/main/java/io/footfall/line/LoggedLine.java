package io.footfall.line;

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

  /** Whatever follows the fields of the format. */
  final Span rest = new Span();

  long epochSecond;
  int status;
  long bytes;
  boolean agentLogged;

  /** Whether the line is ASCII with no escape, as nearly all are. */
  boolean plain;

  /** Whether the line stops inside a quoted field, before the size or before the agent. */
  boolean cutShort;

  public long epochSecond() {
    return epochSecond;
  }

  public boolean cutShort() {
    return cutShort;
  }
}
