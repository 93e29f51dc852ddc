package io.footfall.cli;

import picocli.CommandLine.Command;

@Command(name = "imports")
final class ImportsCommand {}
