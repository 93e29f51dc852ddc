package io.footfall.enrich;

import java.net.InetAddress;
import org.jspecify.annotations.Nullable;

/** Who made a request. {@code address} is null for a host name or token. */
record Client(String name, @Nullable InetAddress address, boolean isProxy) {}
