// What the game needs from the browser: a smooth clock, a voice, and a memory for best scores.

const stored = {
  read(key) {
    try {
      return JSON.parse(localStorage.getItem(`sketch-recognizer.game.${key}`));
    } catch {
      return null; // storage is blocked or damaged; the game goes on without it
    }
  },
  write(key, value) {
    try {
      localStorage.setItem(`sketch-recognizer.game.${key}`, JSON.stringify(value));
    } catch {}
  },
};

let lastSpoken = null;
const hosts = new WeakMap();

function speak(speech, muted) {
  if (!speech || speech.id === lastSpoken) return;
  lastSpoken = speech.id;
  if (muted || !window.speechSynthesis) return;
  speechSynthesis.cancel(); // the newest guess matters more than finishing the last
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(speech.text), { lang: "en", rate: 1.15 }));
}

function showBest(element, { game, result }) {
  let best = stored.read(`best.${game}`);
  const beats = ({ wins, seconds }) => wins > (best?.wins ?? 0) || (wins === best?.wins && seconds < best.seconds);
  if (result && beats(result)) stored.write(`best.${game}`, (best = result));
  const prefix = result && best?.id === result.id ? "New best!" : "Your best:";
  element.textContent = best ? `${prefix} ${best.text}` : "";
}

// A game lives in the server's memory. If the menu follows a round, that memory was lost.
function noteLostGame(element, stage) {
  try {
    const wasPlaying = sessionStorage.getItem("sketch-recognizer.game.stage") === "round";
    if (wasPlaying && stage === "menu") element.hidden = false;
    sessionStorage.setItem("sketch-recognizer.game.stage", stage);
  } catch {}
}

function start(root) {
  const host = { muted: stored.read("muted") === true, deadline: 0 };
  const [mute, fill, digits] = ["button", ".fill", ".seconds"].map((name) => root.querySelector(name));
  const showMute = () => {
    mute.textContent = host.muted ? "Sound off" : "Sound on";
    mute.setAttribute("aria-checked", !host.muted);
  };
  mute.onclick = () => {
    stored.write("muted", (host.muted = !host.muted));
    window.speechSynthesis?.cancel();
    showMute();
  };
  showMute();

  host.showClock = () => {
    const { clock } = host;
    const left = clock.running ? Math.max(0, host.deadline - performance.now()) / 1000 : clock.left;
    fill.style.transform = `scaleX(${left / clock.limit})`;
    fill.classList.toggle("urgent", left <= 5);
    const seconds = `${Math.ceil(left)} s`;
    if (digits.textContent !== seconds) digits.textContent = seconds; // or every frame is laid out anew
    if (clock.running) host.frame = requestAnimationFrame(host.showClock);
  };
  return host;
}

function show(root, host, data) {
  cancelAnimationFrame(host.frame);
  root.querySelector(".clock").hidden = !data.clock;
  if ((host.clock = data.clock)) {
    // Follow the server only when it really differs, or the clock would stutter with the network.
    const deadline = performance.now() + 1000 * data.clock.left;
    if (Math.abs(deadline - host.deadline) > 400) host.deadline = deadline;
    host.showClock();
  }
  speak(data.speech, host.muted);
  noteLostGame(root.querySelector(".lost"), data.stage);
  root.querySelector(".best").hidden = !data.best;
  if (data.best) showBest(root.querySelector(".best"), data.best);
}

export default function ({ parentElement: root, data }) {
  if (!hosts.has(root)) hosts.set(root, start(root));
  const host = hosts.get(root);
  const stop = follow(root, data.key, data.news, (news) => show(root, host, news));
  return () => {
    stop();
    cancelAnimationFrame(host.frame);
  };
}
