import java.io.IOException;
import java.text.ParseException;
import java.text.SimpleDateFormat;
import java.util.Arrays;
import java.util.Locale;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;

/** The cleaning job as it is usually written: split on spaces, reformat the time, write text. */
public final class PlainCleaningJob extends Configured implements Tool {
  static final class PlainMapper extends Mapper<LongWritable, Text, Text, NullWritable> {
    private static final int AGENT = 11;

    private final SimpleDateFormat logged = new SimpleDateFormat("dd/MMM/yyyy:HH:mm:ss", Locale.US);
    private final SimpleDateFormat stored = new SimpleDateFormat("yyyy-MM-dd HH:mm:ss", Locale.US);
    private final Text row = new Text();

    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      String[] words = line.toString().split(" ");
      if (words.length <= AGENT) {
        return;
      }
      try {
        String time = stored.format(logged.parse(words[3].substring(1)));
        String agent = String.join(" ", Arrays.copyOfRange(words, AGENT, words.length));
        row.set(
            String.join(
                "\001", words[0], words[2], time, words[6], words[8], words[9], words[10], agent));
        context.write(row, NullWritable.get());
      } catch (ParseException e) {
        context.getCounter("plain", "rejected").increment(1);
      }
    }
  }

  public static void main(String[] arguments) throws Exception {
    System.exit(ToolRunner.run(new PlainCleaningJob(), arguments));
  }

  @Override
  public int run(String[] arguments) throws Exception {
    Job job = Job.getInstance(getConf());
    job.setMapperClass(PlainMapper.class);
    job.setNumReduceTasks(0);
    FileInputFormat.setInputPaths(job, new Path(arguments[0]));
    FileOutputFormat.setOutputPath(job, new Path(arguments[1]));
    return job.waitForCompletion(false) ? 0 : 1;
  }
}
