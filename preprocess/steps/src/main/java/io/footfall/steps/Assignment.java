package io.footfall.steps;

import io.footfall.Progress;
import io.footfall.enrich.HashKey;
import io.footfall.settings.Settings;
import io.footfall.store.Transaction;

/**
 * What the steps of one run work with.
 *
 * @param threads how many to use on this machine
 */
public record Assignment(
    Transaction transaction, Settings settings, HashKey key, int threads, Progress progress) {}
