# Calls Ruby functions for knightcheck. See src/run/records.rs.
require "json"

# Anonymous, so that the solver sees no constant, method or variable of the driver's.
Class.new do
  def initialize(code, path, variables = nil, expression = nil)
    @code, @path, @variables, @expression = code, path, variables, expression
    # A copy, because the solver may close or reopen stdout.
    @out = $stdout.dup.binmode
    @out.sync = $stdout.sync = true
  end

  def run
    requests = $stdin.binmode.read.force_encoding("UTF-8")
    $stdin.reopen(File::NULL)
    begin
      found = load_functions
    rescue Exception => error
      return @out.write(record("-#{explain(error)}"))
    end
    found.each { |name, function| @out.write(record("@#{name}", *arity(function), names_in(function), function.parameters.map { |_, it| it }.join(","))) }
    @out.write(record("+#{RbConfig.ruby}"))
    serve(found.map { |_, function, call| call || function }, requests)
  end

  private

  def record(*fields)
    "\x1e#{fields.map { |field| field.to_s.b.tr("\x1d\x1e\n", "  \x1f") }.join("\x1d")}\n"
  end

  def explain(error)
    line = error.backtrace_locations&.find { |frame| frame.path == @path }&.lineno
    message = error.message.scrub
    line ||= message[/#{Regexp.escape(@path)}:(\d+):/, 1]
    # Later lines only quote the source, or guess at a spelling.
    message = message.lines.first(error.is_a?(SyntaxError) ? 4 : 1).join.chomp
    "#{error.class}: #{message[0, 500]}#{" (line #{line})" if line}"
  end

  # Runs the source as a file of its own, and returns its last value and its top-level scope.
  def evaluate
    source = File.binread(@code)
    if (ending = /^__END__\r?(\n|\z)/.match(source))
      Object.const_set(:DATA, File.open(@code).tap { |file| file.seek(ending.end(0)) })
    end
    program = RubyVM::InstructionSequence.compile(source.force_encoding("UTF-8"), @path, File.expand_path(@path))
    scope = TOPLEVEL_BINDING
    trace = TracePoint.new(:line) do |point|
      scope = point.binding
      point.disable
    end
    trace.enable(target: program) if program.trace_points.any? { |_, event| event == :line }
    [program.eval, scope]
  end

  # For each function: its name, its Proc or Method, and what to call if that is something else.
  def load_functions
    old_globals, old_constants = global_variables, Object.constants
    value, scope = evaluate
    main = scope.receiver
    named = scope.local_variables.map { |name| [name, scope.local_variable_get(name)] }
    named += ((global_variables - old_globals) + main.instance_variables).map { |name| [name[1..], scope.eval(name.to_s)] }
    named += constants_of(Object, Object.constants - old_constants)
    methods = Object.private_instance_methods(false) + Object.instance_methods(false) + main.singleton_methods
    found = methods.map { |name| [name, main.method(name)] } + named
    found += named.flat_map { |title, owner| owner.is_a?(Module) ? methods_of(title, owner) : [] }
    found = (found << ["", value]).select { |_, function| own?(function) }.uniq { |_, function| function }
    return [["", call_expression(scope, found.assoc("")&.at(1))]] if @expression

    found.sort_by.with_index { |(_, function), at| [*place(function), at] }
  end

  def constants_of(owner, names)
    names.select { |name| owner.const_source_location(name)&.first == @path }.flat_map do |name|
      value = owner.const_get(name)
      is_nested = value.is_a?(Module) && value.name&.start_with?(owner == Object ? "" : "#{owner.name}::")
      [[name, value], *(constants_of(value, value.constants(false)) if is_nested)]
    end
  end

  def methods_of(title, owner)
    found = owner.singleton_methods.map { |name| ["#{title}.#{name}", owner.method(name)] }
    return found unless owner.is_a?(Class)

    numbers = [0, -1].include?(owner.instance_method(:initialize).arity) ? [] : numbers_given_to(title)
    return found unless numbers

    found + owner.public_instance_methods(false).map do |name|
      ["#{title}.#{name}", owner.instance_method(name), ->(*parts) { owner.new(*numbers).public_send(name, *parts) }]
    end
  end

  # The arguments with which the file itself makes an object, as in `Board.new(8)`, if they are plain numbers.
  def numbers_given_to(title)
    File.read(@code).scrub[/\b#{title}\.new\(([\d\s,]*)\)/, 1]&.scan(/\d+/)&.map(&:to_i)
  end

  def own?(function)
    case function
    # A curried or composed lambda has no place in any file.
    when Proc then [nil, @path].include?(function.source_location&.first)
    when Method, UnboundMethod then function.source_location&.first == @path && instructions(function)
    end
  end

  def instructions(function)
    RubyVM::InstructionSequence.of(function)
  end

  def place(function)
    instructions(function)&.to_a&.dig(4, :code_location)&.first(2) || [Float::INFINITY, 0]
  end

  def arity(function)
    kinds = function.parameters.map(&:first)
    least = function.arity.negative? ? -function.arity - 1 : function.arity
    # A default beside a required parameter is the author's own: to fill it in could hide a bug in it.
    optional = kinds.include?(:req) ? 0 : kinds.count(:opt)
    [least, kinds.include?(:rest) ? -1 : kinds.count(:req) + optional]
  end

  # Methods, outer variables, globals and constants, as the disassembler writes them.
  def names_in(function)
    listing = instructions(function)&.disasm.to_s.scrub
    pattern = /mid:([^,]+),|getlocal(?!_WC_0)\w* +([^\s@]+)@|get(?:global|constant|instancevariable) +:?([^\s,]+)|<ic:\d+ ([^>]+)>/
    listing.scan(pattern).flatten.compact.uniq.join(" ").delete("$@")
  end

  def call_expression(scope, bare)
    scope.eval("->(#{"f" if bare}) { ->(#{@variables}) { #{@expression}\n} }", "--call").call(*[bare].compact)
  end

  def revive(value)
    return value.map { |item| revive(item) } if value.is_a?(Array)
    return value unless value.is_a?(Hash)

    tag, content = value.first
    case tag
    when "record" then revive(content).to_h
    when "big" then Integer(content)
    when "complex" then Complex(*content)
    when "bytes" then content.pack("C*")
    when "set"
      require "set" unless defined?(Set)
      Set.new(revive(content))
    else revive(content)
    end
  end

  def show(value)
    raise RangeError, "the answer is too long, or endless" if (@room -= 1).negative?

    case value
    when Integer then value.bit_length <= 1024 ? value.to_s : "<an integer of #{value.bit_length} bits>"
    when Complex then show(value.rect)
    when Numeric then value.finite? && value == value.to_i ? show(value.to_i) : value.to_s
    when Proc, Method then "<function>"
    when Enumerable
      items = []
      value.each_entry { |item| items << show(item) }
      "[#{items.join(",")}]"
    else
      return "{#{fields_of(value).map { |name, field| "#{name}:#{show(field)}" }.join(",")}}" if record?(value)

      text = value.to_s
      text = "#{text[0, 100]}..." if text.bytesize > @room
      @room -= text.bytesize
      text.b
    end
  end

  def record?(value)
    value.class.instance_method(:to_s).owner == Kernel
  end

  # Those that are a number, a string, or a few of those. A link to another node is left out.
  def fields_of(record)
    fields = record.instance_variables.to_h { |name| [name[1..], record.instance_variable_get(name)] }
    fields.select { |_, field| [*field].then { |items| items.any? && items.all? { |item| Integer === item || String === item } } }
  end

  def serve(functions, requests)
    first, *lines = requests.split("\n")
    # An answer may hold this many items or characters.
    limit = 65_536 + 16 * (lines.map(&:bytesize).max || 0)
    is_tagged = requests.include?('{"')
    times = [] if ENV.key?("KNIGHTCHECK_TIME")
    lines.each_slice([first.to_i, 1].max) do |slice|
      records = "".b
      JSON.parse("[#{slice.join(",")}]").each do |call|
        function = functions[call[0]]
        parts = is_tagged ? revive(call.drop(2)) : call.drop(2)
        began = nanoseconds_now if times
        answer = call[1] == 1 ? parts.reduce(function, :call) : function.call(*parts)
        times&.push(nanoseconds_now - began)
        @room = limit
        records << (Integer === answer && answer.bit_length <= 64 ? "\x1e=#{answer}\n" : record("=#{show(answer)}"))
      rescue Exception => error
        records << record("!#{explain(error)}")
      end
      @out.write(records)
    end
    @out.write(record("##{times.drop(1).sum}")) if times
  end

  def nanoseconds_now
    Process.clock_gettime(Process::CLOCK_MONOTONIC, :nanosecond)
  end
end.new(*ARGV.shift(4)).run

# The solver's at_exit blocks, such as a test runner's, are no part of any call.
exit!(0)
