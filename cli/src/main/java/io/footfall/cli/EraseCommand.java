package io.footfall.cli;

import picocli.CommandLine.Command;

@Command(name = "erase")
final class EraseCommand {}
