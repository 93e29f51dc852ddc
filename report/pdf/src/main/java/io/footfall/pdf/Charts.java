package io.footfall.pdf;

import io.footfall.figures.Trend;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.geom.Rectangle2D;
import java.text.NumberFormat;
import java.text.SimpleDateFormat;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.TimeZone;
import java.util.function.BiConsumer;
import java.util.function.ToLongFunction;
import net.sf.jasperreports.engine.JasperReportsContext;
import net.sf.jasperreports.renderers.AbstractRenderToImageAwareRenderer;
import net.sf.jasperreports.renderers.Graphics2DRenderable;
import net.sf.jasperreports.renderers.Renderable;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.DateAxis;
import org.jfree.chart.axis.DateTickUnit;
import org.jfree.chart.axis.DateTickUnitType;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.StackedXYBarRenderer;
import org.jfree.chart.renderer.xy.StandardXYBarPainter;
import org.jfree.chart.renderer.xy.XYBarRenderer;
import org.jfree.chart.title.LegendTitle;
import org.jfree.chart.ui.HorizontalAlignment;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.chart.ui.RectangleInsets;
import org.jfree.data.RangeType;
import org.jfree.data.time.SimpleTimePeriod;
import org.jfree.data.time.TimeTableXYDataset;

/** The report's charts, drawn as vectors. */
final class Charts {
  private static final Color INK = new Color(0x5B6675);
  private static final Color GRID = new Color(0xE3E7EC);
  private static final int MOST_TICKS = 9;
  private static final int FEWEST_HOURS = 12;

  /** A trend's times are local already, so the axis must not shift them. */
  private static final TimeZone NO_SHIFT = TimeZone.getTimeZone(ZoneOffset.UTC);

  private record Series(String name, Color color, ToLongFunction<Trend.Point> value) {}

  private Charts() {}

  /** Each visit has a page view, so the visits' bars fit in front of those. */
  static Renderable traffic(Trend trend) {
    return chart(
        trend,
        new XYBarRenderer(),
        new Series("Visits", new Color(0x1F5FA8), Trend.Point::visits),
        new Series("Page views", new Color(0xA9CBEF), Trend.Point::pageviews));
  }

  static Renderable errors(Trend trend) {
    return chart(
        trend,
        new StackedXYBarRenderer(),
        new Series("Server errors (5xx)", new Color(0xB92D2B), Trend.Point::serverErrors),
        new Series("Client errors (4xx)", new Color(0xF0BE6B), Trend.Point::clientErrors));
  }

  /** The bar behind a row of a top table, which fills a part of its area from the left. */
  static Renderable bar(double part) {
    return new Drawing(
        (graphics, area) -> {
          graphics.setColor(new Color(0xE2EDF9));
          graphics.fill(
              new Rectangle2D.Double(
                  area.getX(), area.getY(), area.getWidth() * part, area.getHeight()));
        });
  }

  private static Renderable chart(Trend trend, XYBarRenderer bars, Series... series) {
    TimeTableXYDataset data = new TimeTableXYDataset(NO_SHIFT, Locale.US);
    for (int i = 0; i < series.length; i++) {
      bars.setSeriesPaint(i, series[i].color());
      for (Trend.Point point : trend.points()) {
        data.add(
            period(point.start(), trend.unit()),
            series[i].value().applyAsLong(point),
            series[i].name(),
            false);
      }
    }
    bars.setBarPainter(new StandardXYBarPainter());
    bars.setShadowVisible(false);
    bars.setMargin(0.2);
    bars.setLegendBar(new Rectangle2D.Double(-3, -3, 6, 6));

    Font font = Fonts.font(Fonts.MAIN, 7.5f);
    XYPlot plot = new XYPlot(data, style(timeAxis(trend), font), style(countAxis(), font), bars);
    plot.setOutlineVisible(false);
    plot.setBackgroundPaint(null);
    plot.setDomainGridlinesVisible(false);
    plot.setRangeGridlinePaint(GRID);
    plot.setRangeGridlineStroke(new BasicStroke(0.5f));
    plot.setInsets(new RectangleInsets(4, 0, 0, 22));

    JFreeChart chart = new JFreeChart(null, font, plot, true);
    chart.setBackgroundPaint(null);
    LegendTitle legend = chart.getLegend();
    legend.setPosition(RectangleEdge.TOP);
    legend.setHorizontalAlignment(HorizontalAlignment.RIGHT);
    legend.setItemFont(font);
    legend.setItemPaint(INK);
    legend.setBackgroundPaint(null);
    legend.setItemLabelPadding(new RectangleInsets(0, 2, 0, 10));
    return new Drawing(chart::draw);
  }

  /** A bar is centred on its start, so that the tick of a day stands under that day's bar. */
  private static SimpleTimePeriod period(LocalDateTime start, ChronoUnit unit) {
    long half = unit.getDuration().toMillis() / 2;
    return new SimpleTimePeriod(millis(start) - half, millis(start) + half);
  }

  private static DateAxis timeAxis(Trend trend) {
    ChronoUnit unit = trend.unit();
    LocalDateTime first = trend.points().get(0).start();
    LocalDateTime last = trend.points().get(trend.points().size() - 1).start();
    if (first.plusHours(FEWEST_HOURS).isAfter(last)) {
      last = first.plusHours(FEWEST_HOURS);
    }
    long span = unit.between(first, last) + 1;
    int step = (int) Math.ceil((double) span / MOST_TICKS);
    DateTickUnit ticks =
        switch (unit) {
          case HOURS ->
              ticks(
                  DateTickUnitType.HOUR,
                  span <= 21 ? 3 : span <= 42 ? 6 : span <= 84 ? 12 : 24,
                  "d MMM HH:mm");
          case DAYS -> ticks(DateTickUnitType.DAY, step, "d MMM");
          default -> ticks(DateTickUnitType.MONTH, step, "MMM yyyy");
        };
    DateAxis axis = new DateAxis(null, NO_SHIFT, Locale.US);
    axis.setTickUnit(ticks);
    axis.setRange(
        (double) period(first, unit).getStartMillis(), (double) period(last, unit).getEndMillis());
    return axis;
  }

  private static DateTickUnit ticks(DateTickUnitType unit, int step, String pattern) {
    SimpleDateFormat format = new SimpleDateFormat(pattern, Locale.US);
    format.setTimeZone(NO_SHIFT);
    return new DateTickUnit(unit, step, format);
  }

  private static NumberAxis countAxis() {
    NumberAxis axis = new NumberAxis();
    axis.setStandardTickUnits(NumberAxis.createIntegerTickUnits(Locale.US));
    axis.setNumberFormatOverride(NumberFormat.getIntegerInstance(Locale.US));
    axis.setRangeType(RangeType.POSITIVE);
    axis.setAutoRangeMinimumSize(4);
    axis.setTickLabelInsets(new RectangleInsets(6, 0, 6, 4));
    axis.setFixedDimension(44);
    axis.setAxisLineVisible(false);
    axis.setTickMarksVisible(false);
    return axis;
  }

  private static ValueAxis style(ValueAxis axis, Font font) {
    axis.setTickLabelFont(font);
    axis.setTickLabelPaint(INK);
    axis.setAxisLineStroke(new BasicStroke(0.5f));
    return axis;
  }

  private static long millis(LocalDateTime time) {
    return time.toInstant(ZoneOffset.UTC).toEpochMilli();
  }

  private static final class Drawing extends AbstractRenderToImageAwareRenderer
      implements Graphics2DRenderable {
    private final BiConsumer<Graphics2D, Rectangle2D> painter;

    Drawing(BiConsumer<Graphics2D, Rectangle2D> painter) {
      this.painter = painter;
    }

    @Override
    public void render(JasperReportsContext context, Graphics2D graphics, Rectangle2D area) {
      painter.accept(graphics, area);
    }
  }
}
