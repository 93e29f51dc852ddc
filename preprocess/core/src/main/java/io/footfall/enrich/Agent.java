package io.footfall.enrich;

import org.jspecify.annotations.Nullable;

/** What a User-Agent header says. {@code botName} is null for a person. */
public record Agent(
    @Nullable String botName, @Nullable String browser, @Nullable String os, String device) {}
