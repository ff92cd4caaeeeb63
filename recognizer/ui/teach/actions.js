// Sends the whole queue until it is confirmed: Streamlit keeps only the last of two quick
// triggers, and none while the connection is down. actions.py is the other side.

const WAIT_MS = 2000;

function download({ number, name, text, fingerprint }) {
  if (queue.downloaded === number) return;
  queue.downloaded = number;
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  enqueue(["saved", fingerprint]);
}

export default function ({ data, setTriggerValue }) {
  const sendLater = () => {
    clearTimeout(queue.timer);
    if (queue.waiting.length) queue.timer = setTimeout(() => queue.send?.(), WAIT_MS);
  };
  queue.send = () => {
    setTriggerValue("actions", [...queue.waiting]);
    sendLater();
  };
  queue.waiting = queue.waiting.filter(([number]) => number > data.done);
  sendLater();
  if (data.download) download(data.download);
  return () => (queue.send = null);
}
