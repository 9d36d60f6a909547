# Logs results as they come, and selects the examples of a rerun.
# It reads "request", if there is one, and writes events.jsonl, both in its own folder.
# It does not load the json gem, since the project may want another version of that.
module Testdelta
  PID = Process.pid
  EVENTS = File.open(File.join(__dir__, "events.jsonl"), "ab").tap { |file| file.sync = true }
  RERUN = File.exist?(File.join(__dir__, "request"))
  # The request is keys and values, each ended by a NUL. A key may repeat.
  REQUEST = Hash.new { |request, key| request[key] = {} }
  File.binread(File.join(__dir__, "request")).force_encoding("UTF-8").split("\0").each_slice(2) { |key, value| REQUEST[key][value] = true } if RERUN

  class << self
    def text(value)
      value = value.to_s
      value = value.dup.force_encoding("UTF-8") if value.encoding == Encoding::BINARY
      value.encode("UTF-8", invalid: :replace, undef: :replace).scrub
    end

    def json(value)
      case value
      when Hash then "{#{value.map { |key, inner| "#{json(key)}:#{json(inner)}" }.join(",")}}"
      when Array then "[#{value.map { |inner| json(inner) }.join(",")}]"
      when Integer, Float, true, false then value.to_s
      else "\"#{text(value).gsub(/["\\\x00-\x1f]/) { |letter| format("\\u%04x", letter.ord) }}\""
      end
    end

    def log(event)
      EVENTS.write("#{json(event)}\n") if Process.pid == PID
    end

    # Returns an example as RSpec's JSON has it.
    def entry(example, status)
      { id: example.id, full_description: example.full_description, status: status,
        file_path: example.metadata[:file_path], line_number: example.metadata[:line_number].to_i }
    end

    def finished(notification)
      result = notification.example.execution_result
      entry = entry(notification.example, result.status).merge(run_time: result.run_time.to_f, pending_message: result.pending_message)
      return entry unless (error = result.exception) && result.status == :failed

      entry.merge(exception: { class: error.class.name, message: error.message, backtrace: notification.formatted_backtrace })
    end

    # Returns the files and folders that this run writes for the user.
    def outputs
      config = RSpec.configuration
      files = config.formatters.map { |formatter| formatter.output if formatter.respond_to?(:output) }.grep(File).map(&:path)
      files << config.example_status_persistence_file_path
      files << File.expand_path(SimpleCov.coverage_dir, SimpleCov.root) if defined?(SimpleCov.coverage_dir)
      files.compact.map { |file| File.expand_path(file).delete_prefix("#{Dir.pwd}/") }.grep_v(%r{\A/(dev|proc)/})
    end

    def wants_file?(file)
      @files ||= REQUEST["file"].keys.map { |name| File.expand_path(name) }
      File.exist?(file) && (@files.empty? || @files.include?(File.expand_path(file)))
    end

    # An example with no title gets its name only as it runs, so it is always taken.
    def wants?(example)
      name = text(example.full_description)
      return false if REQUEST["skip"]["#{example.metadata[:rerun_file_path].delete_prefix("./")}\n#{name}"]

      REQUEST["name"].empty? || REQUEST["name"][name] || example.metadata[:description].to_s.empty?
    end
  end

  module Reporter
    def notify(event, notification)
      case event
      when :start then Testdelta.log(start: { count: notification.count, seed: RSpec.configuration.seed.to_s, outputs: Testdelta.outputs })
      when :example_started then Testdelta.log(running: Testdelta.entry(notification.example, "failed"))
      when :example_passed, :example_failed, :example_pending then Testdelta.log(finished: Testdelta.finished(notification))
      when :message then Testdelta.log(message: notification.message)
      when :close
        Testdelta.log(close: { stopped: !!RSpec.world.wants_to_quit, errors: @non_example_exception_count.to_i })
        # SimpleCov neither reports nor checks its thresholds in what it takes for a child process.
        SimpleCov.pid = nil if RERUN && REQUEST["coverage"].empty? && defined?(SimpleCov.pid)
      end
      super
    end
  end

  module Configuration
    def fail_fast
      false
    end

    def files_to_run
      super.select { |file| Testdelta.wants_file?(file) }
    end

    # A file that does not load would keep all the others from running.
    def load_spec_files
      before = RSpec.world.wants_to_quit
      super
      RSpec.world.wants_to_quit = before
    end
  end

  module FilterManager
    def prune(examples)
      super.select { |example| Testdelta.wants?(example) }
    end
  end

  RSpec::Core::Reporter.prepend(Reporter)
  RSpec.configuration.backtrace_exclusion_patterns << /#{Regexp.escape(__FILE__)}/
  if RERUN
    RSpec::Core::Configuration.prepend(Configuration)
    RSpec::Core::FilterManager.prepend(FilterManager)
    REQUEST["seed"].each_key { |seed| RSpec.configuration.force(seed: seed.to_i) }
  end
end
