package io.footfall.line;

import io.footfall.batch.Bytes;
import io.footfall.format.Escaping;
import io.footfall.format.Meaning;
import io.footfall.format.Slot;
import io.footfall.format.Template;
import io.footfall.format.Template.Trait;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads the lines of a template in one pass. A field ends where the text that follows it first
 * occurs, and is never tried again at another length, so that no line takes long.
 */
final class TemplateReader implements FormatReader {
  private static final Literal SLASH = new Literal("/");
  private static final Literal SPACE = new Literal(" ");
  private static final Literal PROTOCOL = new Literal(" HTTP/");
  private static final Literal NEXT_GROUP = new Literal(" : ");

  /** How the end of a field is found. */
  private enum Extent {
    TIME,
    TEXT,
    QUOTED,
    LIST,
    ADDRESS_BEFORE_PORT,
    TARGET_BEFORE_PROTOCOL,
    REST
  }

  private record Step(Slot slot, Extent extent, Literal stop, Literal after, boolean dashed) {}

  private final Template template;
  private final Literal lead;
  private final Step[] steps;
  private final boolean openEnd;
  private final boolean optionalQuotes;
  private final boolean padding;
  private final boolean expected;
  private final boolean complete;
  private final int lastNeeded;
  private final LoggedLine fields;
  private final FoundFields found;
  private final TimeParts time;

  private byte[] line = new byte[0];
  private int position;
  private int end;
  private int timeStart;
  private boolean recognised;

  /**
   * @param expected whether the user or the log's header named this format
   */
  TemplateReader(
      Template template, boolean expected, ZoneId localZone, LoggedLine fields, FoundFields found) {
    List<Slot> slots = template.slots();
    this.template = template;
    this.lead = new Literal(template.lead());
    this.openEnd = template.traits().contains(Trait.OPEN_END);
    this.optionalQuotes = template.traits().contains(Trait.OPTIONAL_QUOTES);
    this.padding = template.traits().contains(Trait.PADDING);
    this.expected = expected;
    this.complete = Slot.missingFrom(slots) == null;
    this.fields = fields;
    this.found = found;
    this.time = new TimeParts(template.traits().contains(Trait.UTC) ? ZoneOffset.UTC : localZone);
    this.steps = new Step[slots.size()];
    int needed = 0;
    for (int i = 0; i < steps.length; i++) {
      steps[i] = step(i);
      needed = isNeeded(slots.get(i).meaning()) ? i : needed;
    }
    this.lastNeeded = needed;
  }

  @Override
  public @Nullable RejectReason read(byte[] bytes, int from, int to) {
    line = bytes;
    position = from;
    end = to;
    recognised = expected;
    fields.cutShort = false;
    if (!complete) {
      position = to;
      return RejectReason.BAD_HEADER;
    }
    if (!lead.isAt(line, from, to)) {
      recognised = false;
      return RejectReason.WRONG_FIELDS;
    }
    position += lead.length();
    found.start(line, template.escaping());
    time.clear();
    for (int i = 0; i < steps.length; i++) {
      Step step = steps[i];
      if (!readField(step)) {
        return reason(step.slot().meaning());
      }
      if (!step.after().isAt(line, position, end)) {
        fields.cutShort = step.after().isCutAt(line, position, end);
        Meaning meaning = step.slot().meaning();
        boolean enough = i > lastNeeded || (i == lastNeeded && meaning != Meaning.CLIENT);
        return fields.cutShort && enough ? finish() : RejectReason.WRONG_FIELDS;
      }
      position += step.after().length();
    }
    return position == end || (openEnd && (line[position] == ' ' || line[position] == '\t'))
        ? finish()
        : RejectReason.WRONG_FIELDS;
  }

  @Override
  public int position() {
    return position;
  }

  @Override
  public boolean recognised() {
    return recognised;
  }

  @Override
  public String name() {
    return template.name();
  }

  @Override
  public boolean mayStartLikeAPrefix() {
    return !template.startsWithAnyWord();
  }

  private @Nullable RejectReason finish() {
    long epochSecond = time.epochSecond();
    if (!LogTime.isValid(epochSecond)) {
      position = timeStart;
    }
    return found.finish(epochSecond);
  }

  private boolean readField(Step step) {
    while (padding && position < end && line[position] == ' ') {
      position++;
    }
    boolean quoted = optionalQuotes && position < end && line[position] == '"';
    int from = quoted ? position + 1 : position;
    int to;
    if (step.extent() == Extent.TIME) {
      boolean fits = time.read(step.slot().meaning(), line, from, end);
      to = time.position();
      if (!fits) {
        fields.cutShort = to + "Ma".length() >= end;
        return false;
      }
      timeStart = from;
      recognised = true;
    } else {
      to = quoted ? closingQuote(step, from) : fieldEnd(step, from);
      boolean noQuery =
          step.dashed()
              && to > from
              && line[to - 1] == '-'
              && Bytes.find(line, from, to, '?') == to;
      boolean fits = found.put(step.slot(), from, noQuery ? to - 1 : to);
      if (!fits || (step.slot().meaning() == Meaning.STATUS && !found.has(Meaning.STATUS))) {
        fields.cutShort = to == end && to - from < "200".length();
        return false;
      }
    }
    fields.cutShort |= quoted && to == end;
    position = quoted && to < end && line[to] == '"' ? to + 1 : to;
    return true;
  }

  private int fieldEnd(Step step, int from) {
    Literal stop = step.stop();
    return switch (step.extent()) {
      case TEXT -> stop.findEvenCut(line, from, end);
      case QUOTED ->
          template.escaping().hasBackslashes()
              ? Unescaper.findQuote(line, from, end)
              : quoteBefore(step, from);
      case LIST -> listEnd(stop, from);
      case ADDRESS_BEFORE_PORT -> lastColon(stop.findEvenCut(line, from, end));
      case TARGET_BEFORE_PROTOCOL -> targetEnd(from);
      case REST, TIME -> end;
    };
  }

  /** Where quotes inside are not escaped, the last field of a line runs to its last quote. */
  private int quoteBefore(Step step, int from) {
    int closing = end - step.stop().length();
    boolean isLast = !openEnd && step.equals(steps[steps.length - 1]);
    if (isLast && closing >= from && step.stop().isAt(line, closing, end)) {
      return closing;
    }
    int at = step.stop().findEvenCut(line, from, end);
    return at < end ? at : Bytes.find(line, from, end, '"');
  }

  /** The quote that ends an optionally quoted field. W3C doubles those inside, and S3 does not. */
  private int closingQuote(Step step, int from) {
    int at = Bytes.find(line, from, end, '"');
    while (at + 1 < end && !step.stop().isAt(line, at + 1, end)) {
      boolean doubled = template.escaping() == Escaping.W3C && line[at + 1] == '"';
      at = Bytes.find(line, at + (doubled ? 2 : 1), end, '"');
    }
    return at;
  }

  /** Passes the spaces in {@code a, b} and {@code a : b}. */
  private int listEnd(Literal stop, int from) {
    int at = stop.findEvenCut(line, from, end);
    while (at < end && at > from) {
      if (line[at - 1] == ',') {
        at = stop.findEvenCut(line, at + 1, end);
      } else if (NEXT_GROUP.isAt(line, at, end) && stop.length() == 1) {
        at = stop.findEvenCut(line, at + NEXT_GROUP.length(), end);
      } else {
        break;
      }
    }
    return at;
  }

  /** Apache's {@code %U} and nginx's {@code $uri} are decoded, and so may hold spaces. */
  private int targetEnd(int from) {
    int quote = Unescaper.findQuote(line, from, end);
    int protocol = PROTOCOL.find(line, from, quote);
    return protocol < quote ? protocol : SPACE.find(line, from, end);
  }

  /** An IPv6 address has colons of its own, and perhaps no brackets. */
  private int lastColon(int first) {
    int last = first;
    for (int at = first; at < end && isOfAddress(line[at]); at++) {
      last = line[at] == ':' ? at : last;
    }
    return last;
  }

  private Step step(int index) {
    List<Template.Piece> pieces = template.pieces();
    Slot slot = pieces.get(index).slot();
    Meaning meaning = slot.meaning();
    Literal after = new Literal(pieces.get(index).after());
    boolean isLast = index + 1 == pieces.size();
    Literal stop = after;
    if (after.length() == 0) {
      stop = !isLast ? SLASH : index == 0 ? SPACE : new Literal(separatorBefore(index));
    }
    Extent extent = Extent.TEXT;
    if (meaning.isOfTime()) {
      extent = Extent.TIME;
    } else if (isLast && after.length() == 0 && !openEnd && !padding) {
      extent = Extent.REST;
    } else if (after.startsWith('"')) {
      extent = Extent.QUOTED;
    } else if (meaning == Meaning.CLIENT && pieces.get(index).after().equals(":")) {
      extent = Extent.ADDRESS_BEFORE_PORT;
    } else if (after.startsWith(' ') && !padding && isList(meaning)) {
      extent = Extent.LIST;
    } else if (meaning == Meaning.TARGET
        && !isLast
        && pieces.get(index).after().equals(" ")
        && pieces.get(index + 1).slot().meaning() == Meaning.PROTOCOL) {
      extent = Extent.TARGET_BEFORE_PROTOCOL;
    }
    return new Step(slot, extent, stop, after, template.addsDashTo(slot));
  }

  private String separatorBefore(int index) {
    return template.pieces().get(index - 1).after().equals("\t") ? "\t" : " ";
  }

  private static boolean isOfAddress(byte next) {
    return HexFormat.isHexDigit(next) || next == ':' || next == '.' || next == ']';
  }

  private static boolean isList(Meaning meaning) {
    return meaning == Meaning.CLIENT
        || meaning == Meaning.FORWARDED_FOR
        || meaning == Meaning.IGNORED_LIST;
  }

  private static boolean isNeeded(Meaning meaning) {
    return meaning == Meaning.CLIENT
        || meaning == Meaning.STATUS
        || meaning.isRequest()
        || meaning.isOfTime();
  }

  private static RejectReason reason(Meaning meaning) {
    return switch (meaning) {
      case CLIENT -> RejectReason.BAD_CLIENT;
      case STATUS -> RejectReason.BAD_STATUS;
      case BYTES -> RejectReason.BAD_BYTES;
      default -> meaning.isOfTime() ? RejectReason.BAD_TIME : RejectReason.WRONG_FIELDS;
    };
  }
}
