package io.footfall.pdf;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The blocks of one panel as one picture, for a template that has one image for it. */
record Stack(List<Block> blocks) implements Picture {
  private static final double TITLE = 16;
  private static final Type HEADING = new Type(8.5f, true, Palette.TEXT);

  @Override
  public double height() {
    return blocks.stream()
        .mapToDouble(block -> (title(block) == null ? 0 : TITLE) + block.picture().height())
        .sum();
  }

  @Override
  public void paint(Pen pen, double width) {
    for (Block block : blocks) {
      String title = title(block);
      if (title != null) {
        pen.left(HEADING, HEADING.fit(title, width), 0, TITLE - 6);
        pen.moveDown(TITLE);
      }
      block.picture().paint(pen, width);
      pen.moveDown(block.picture().height());
    }
  }

  /** Only funnels keep their titles, which are not the panel's. */
  private static @Nullable String title(Block block) {
    return block.picture() instanceof Funnel ? block.title() : null;
  }
}
