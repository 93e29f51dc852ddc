package io.footfall.enrich;

import java.time.Instant;
import java.time.ZoneId;
import java.time.zone.ZoneRules;

/** Places times in the days and hours of the warehouse's zone. For one thread. */
public final class LocalClock {
  private static final int HOUR = 3600;
  private static final int DAY = 24 * HOUR;

  private final ZoneRules rules;
  private long lastMinute = Long.MIN_VALUE;
  private int offset;

  public LocalClock(ZoneId zone) {
    this.rules = zone.getRules();
  }

  public long epochDay(long epochSecond) {
    return Math.floorDiv(local(epochSecond), DAY);
  }

  public int hour(long epochSecond) {
    return Math.floorMod(local(epochSecond), DAY) / HOUR;
  }

  private long local(long epochSecond) {
    // Since 1990 no zone has changed its offset inside a minute.
    if (epochSecond / 60 != lastMinute) {
      lastMinute = epochSecond / 60;
      offset = rules.getOffset(Instant.ofEpochSecond(epochSecond)).getTotalSeconds();
    }
    return epochSecond + offset;
  }
}
