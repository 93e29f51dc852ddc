package io.footfall.cli;

import picocli.CommandLine.Command;

@Command(name = "undo")
final class UndoCommand {}
