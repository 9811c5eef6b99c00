# Runs a Ruby program once for each case, each time in a fork. See src/run/records.rs.

# Anonymous, so that the program sees no constant, method or variable of the driver's.
Class.new do
  def initialize(code, path)
    @code, @path = code, path
    @source = File.binread(code)
    @data_offset = /^__END__\r?(\n|\z)/.match(@source)&.end(0)
    # Only the interpreter itself applies switches, as in `#!ruby -p`.
    @has_switches = @source.match?(/\A#!.*ruby.*\s-\w/)
  end

  def run
    failure = compile
    preload unless failure
    role = ENV.delete("KNIGHTCHECK_SERVER")
    load File.join(__dir__, "knightcheck_server.rb") if role
    $0 = @path
    run_program([]).then { exit } if role == "program"
    limit, *lines = $stdin.dup.binmode.read.force_encoding("UTF-8").split("\n")
    return send_record("-#{failure}") if failure

    send_record("+#{RbConfig.ruby}")
    # Otherwise every child would pay for the same collection.
    GC.start
    lines.each { |line| run_case(*parse_strings(line), limit.to_i) }
  end

  private

  # Returns why the source does not compile, or nil.
  def compile
    @program = RubyVM::InstructionSequence.compile(@source.dup.force_encoding("UTF-8"), @path, File.expand_path(@path))
    nil
  rescue SyntaxError, ArgumentError => error
    message = error.message.scrub
    line = message[/:(\d+):/, 1]
    "#{error.class}: #{message.lines.first(4).join.chomp}#{" (line #{line})" if line}"
  end

  # The user's folder is not on the load path, so these are installed libraries.
  def preload
    @source.scan(/(?:^|;)require[ (]*["'](\w[\w\/-]*)["']/) do |(name)|
      require name unless name.end_with?("autorun")
    rescue LoadError, StandardError
      next # The program's own `require` raises it again.
    end
  end

  # Without the json library, which a program must require for itself.
  def parse_strings(line)
    escapes = { "n" => "\n", "r" => "\r", "t" => "\t", "b" => "\b", "f" => "\f" }
    line.scan(/"((?:[^"\\]++|\\.)*+)"/).map do |(text)|
      text.gsub(/(?:\\u\h{4})+|\\./) do |escape|
        next escapes.fetch(escape[1], escape[1]) unless escape[1] == "u"

        [escape.delete("\\\\u")].pack("H*").encode("UTF-8", "UTF-16BE")
      end
    end
  end

  def send_record(*fields)
    $stdout.write("\x1e#{fields.map { |field| field.b.tr("\x1d\x1e\n", "  \x1f") }.join("\x1d")}\n")
    $stdout.flush
  end

  def run_case(input, *arguments, limit)
    (stdin, feed), (out, stdout), (err, stderr) = pipes = [IO.pipe, IO.pipe, IO.pipe]
    child = fork do
      $stdin.reopen(stdin)
      $stdout.reopen(stdout).sync = false
      $stderr.reopen(stderr)
      pipes.flatten.each(&:close)
      run_program(arguments)
    end
    [stdin, stdout, stderr].each(&:close)
    outputs = { out => "".b, err => "".b }
    exchange(child, feed, input.b, outputs, limit)
    [feed, out, err].each(&:close)
    status = Process.wait2(child).last
    send_record("=#{status.exitstatus || -status.termsig}", *outputs.values)
  end

  def run_program(arguments)
    exec(RbConfig.ruby, @code, *arguments) if @has_switches
    ARGV.replace(arguments)
    Object.const_set(:DATA, File.open(@code).tap { |file| file.seek(@data_offset) }) if @data_offset
    # Registered first, so it runs after the program's own. It saves tearing the interpreter down.
    at_exit { leave($!) }
    @program.eval
  end

  def leave(error)
    # Ruby's own exit reports a signal, and flushes the files that were left open.
    return if error.is_a?(SignalException) || !$stdout.equal?(STDOUT) || @source.match?(/\b(IO|File|open)\b/)

    STDOUT.flush unless STDOUT.closed?
    exit!(error ? error.status : 0) if error.nil? || error.is_a?(SystemExit)
    STDERR.write(error.full_message(highlight: false).lines.grep_v(/#{Regexp.escape(__FILE__)}/).join)
    exit!(1)
  end

  # Feeds stdin while it collects the output, so that neither side waits for the other.
  def exchange(child, feed, unsent, outputs, limit)
    reading = outputs.keys
    until reading.empty?
      unsent = feed_some(feed, unsent) unless feed.closed?
      IO.select(reading, feed.closed? ? nil : [feed]).first.each do |pipe|
        chunk = pipe.read_nonblock(65_536, @buffer ||= "".b, exception: false)
        reading.delete(pipe) unless chunk
        outputs[pipe] << chunk if chunk.is_a?(String)
      end
      return Process.kill(:KILL, child) if outputs.values.sum(&:bytesize) > limit
    end
  end

  # Returns what is still to be sent.
  def feed_some(feed, unsent)
    count = feed.write_nonblock(unsent, exception: false)
    unsent = unsent.byteslice(count..) if count.is_a?(Integer)
    feed.close if unsent.empty?
    unsent
  rescue Errno::EPIPE
    feed.close
  end
end.new(*ARGV.shift(2)).run

exit!(0)
