package io.footfall.ledger;

import org.jspecify.annotations.Nullable;

/**
 * Where the reading of a stream that an agent delivers goes on.
 *
 * @param offset the bytes up to the last line end that was read
 * @param hash the agent's running hash of those bytes
 * @param afterCarriageReturn whether they end in a CR, to which a following LF belongs
 * @param reach the bytes that were read, with a last line that has no end yet
 * @param frontier null while the stream has shown no hit
 * @param header the W3C fields that hold at the offset
 */
public record StreamCursor(
    long offset,
    long hash,
    boolean afterCarriageReturn,
    long reach,
    @Nullable Frontier frontier,
    @Nullable String header) {}
