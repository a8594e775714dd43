// Records a scene when the table asks for it. Only a page of the host's on the laptop itself has a microphone.

let take = null; // The one that this page has tried to claim: its id, and in time its stream and recorder.

export const isRecording = () => Boolean(take?.stream);

// Called after each redraw. `post` sends a request, and gives the answer.
export function followTake(post) {
  const asked = document.querySelector("[data-take]")?.dataset;
  if (take && take.id !== asked?.take) dropTake();
  if (asked?.stage === "stopped" && take?.recorder?.state === "recording") take.recorder.stop();
  if (asked?.stage === "wanted" && !take && navigator.mediaDevices) {
    record((take = { id: asked.take }), asked.mostMinutes, post);
  }
}

export function dropTake() {
  const dropped = take;
  take = null;
  release(dropped?.stream);
}

async function record(own, mostMinutes, post) {
  const report = (what, more) => post("/do", new URLSearchParams({ do: `microphone-${what}`, take: own.id, ...more }));
  if ((await report("claim")).refusal) return;
  try {
    own.stream = await navigator.mediaDevices.getUserMedia({ audio: { echoCancellation: false } });
    own.recorder = new MediaRecorder(own.stream, { audioBitsPerSecond: 64000 });
  } catch (error) {
    release(own.stream);
    return report("fail", { fault: error.name === "NotAllowedError" ? "denied" : "missing" });
  }
  if (take !== own) return release(own.stream); // Permission may come long after it was wanted.
  const timer = setTimeout(() => own.recorder.stop(), (mostMinutes * 60 - 1) * 1000);
  own.recorder.ondataavailable = ({ data }) => {
    clearTimeout(timer);
    release(own.stream);
    if (take === own) post(`/sound?take=${own.id}`, data);
  };
  own.recorder.start();
  if ((await report("confirm")).refusal) dropTake();
}

function release(stream) {
  stream?.getTracks().forEach((track) => track.stop());
}

addEventListener("pagehide", () => {
  if (take?.recorder?.state === "recording") {
    navigator.sendBeacon("/do", new URLSearchParams({ do: "microphone-fail", take: take.id, fault: "lost" }));
  }
  dropTake();
});
