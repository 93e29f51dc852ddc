package io.footfall.ledger;

/**
 * How far a log has been read: its first lines are those of a source, which may have more.
 *
 * @param lines how many lines with a line end were read
 * @param digest the running hash of those lines
 */
public record Frontier(long head, int sourceId, long lines, long digest) {}
