package io.footfall.history;

/** The lines of one log from {@code first} to {@code last}, both included. */
public record LineRange(int sourceId, long first, long last) {}
