# Forks a process whenever knightcheck asks for one. See src/run/process/server.rs.
# It ends only in a fork, which then has its own standard streams.
require "socket"

harness = UNIXSocket.for_fd($stdin.dup.tap { |copy| copy.autoclose = false }.fileno)
used = -> { Process.times.then { |times| times.cutime + times.cstime } }
# Otherwise every fork would pay for the same collection.
GC.start
loop do
  files = harness.recvmsg(1, 0, nil, scm_rights: true)&.at(3)&.unix_rights or exit!(0)
  before, child = used.call, fork
  # Both set the group, since either may run first.
  Process.setpgid(child || 0, child || 0) rescue nil
  unless child
    harness.close
    [$stdin, $stdout, $stderr].zip(files) { |stream, file| stream.reopen(file).then { file.close } }
    $stderr.sync, $stdout.sync, files.last.autoclose = true, false, false
    break
  end
  files.each(&:close)
  harness.puts(child)
  status = Process.wait2(child).last
  harness.puts("#{status.to_i} #{((used.call - before) * 1e6).round} 0")
end
