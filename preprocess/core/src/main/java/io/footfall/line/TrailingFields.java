package io.footfall.line;

import io.footfall.batch.Bytes;

/** Finds the response time among the fields behind a combined line, where their shape shows it. */
final class TrailingFields {
  private static final Literal MILLISECONDS = new Literal("ms");
  private static final Literal UPSTREAM = new Literal(" [");
  private static final Literal[] LABELS = {new Literal(" rt="), new Literal(" request_time=")};

  private TrailingFields() {}

  /** Takes all that follows the agent, from the space before it. */
  static void read(byte[] line, int from, int to, LoggedLine fields) {
    int numberEnd = Digits.end(line, from + 1, to);
    if (numberEnd > from + 1 && numberEnd < to && line[numberEnd] == ' ') {
      // ingress-nginx: the request's length, its time and [upstream].
      int timeEnd = Bytes.find(line, numberEnd + 1, to, ' ');
      if (UPSTREAM.isAt(line, timeEnd, to)) {
        fields.nanoseconds = Digits.nanoseconds(line, numberEnd + 1, timeEnd, Digits.SECOND);
        return;
      }
      if (MILLISECONDS.isAt(line, to - MILLISECONDS.length(), to)) {
        readTraefik(line, to, fields);
        return;
      }
    }
    for (int i = 0; i < LABELS.length && Bytes.find(line, from, to, '=') < to; i++) {
      int value = LABELS[i].find(line, from, to) + LABELS[i].length();
      if (value < to) {
        int quote = line[value] == '"' ? 1 : 0;
        int stop = Bytes.find(line, value, to, ' ') - quote;
        fields.nanoseconds = Digits.nanoseconds(line, value + quote, stop, Digits.SECOND);
      }
    }
  }

  /** Traefik logs a count, the router, the server and {@code 12ms}. */
  private static void readTraefik(byte[] line, int to, LoggedLine fields) {
    int word = to;
    while (line[word - 1] != ' ') {
      word--;
    }
    fields.nanoseconds = Digits.nanoseconds(line, word, to, Digits.MILLISECOND);
    // Unless told to keep the header it logs a dash for every agent, which is no sign of a bot.
    fields.agentLogged &= !fields.agent.isAbsent(line);
  }
}
