package io.footfall;

/** Where long work says how far it is. Safe for many threads. */
public interface Progress {
  /** A total that is not known, as of a pipe. */
  long UNKNOWN = -1;

  /** Starts a stage of so many steps. */
  void begin(String stage, long steps);

  /** Starts a stage whose steps are bytes. */
  void beginBytes(String stage, long bytes);

  void advance(long steps);

  /** Tells the user of something that does not stop the work. */
  void notice(String sentence);
}
