// readRows returns the page's rows, which are the JSON of pageRow. It pauses between
// pieces, so that the page answers meanwhile, and calls early with the first piece.
async function readRows(early) {
  const binary = atob(byId("data").textContent), bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  const pieces = new ReadableStream({
    start(stream) {
      for (let at = 0; at < bytes.length; at += 1 << 15) stream.enqueue(bytes.subarray(at, at + (1 << 15)));
      stream.close();
    },
  });
  const reader = pieces.pipeThrough(new DecompressionStream("gzip")).pipeThrough(new TextDecoderStream()).getReader();
  const rows = [];
  for (let rest = "", pause = performance.now() + 30; ;) {
    const {value, done} = await reader.read();
    if (done) return rows;
    const lines = (rest + value).split("\n");
    rest = lines.pop();
    for (const line of lines) rows.push(withSearchText(JSON.parse(line)));
    if (performance.now() > pause && rows.length) {
      early?.(rows);
      early = null;
      await nextTask();
      pause = performance.now() + 30;
    }
  }
}

// nextTask waits without a timer, which a tab in the background would hold back.
function nextTask() {
  const {port1, port2} = new MessageChannel();
  return new Promise(resolve => {
    port1.onmessage = resolve;
    port2.postMessage(null);
  });
}
