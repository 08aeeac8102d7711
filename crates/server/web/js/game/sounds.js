// Short sounds for what happens at the table. They are off until the user switches them on.

import { button } from "../controls.js";
import { assign } from "../dom.js";
import { load, save } from "../storage.js";

/** Each sound's pitches, in hertz. */
const TUNES = {
  roll: [330, 262, 349],
  ladder: [392, 494, 587, 784],
  snake: [587, 466, 370, 262],
  bump: [196, 147],
  question: [523, 698],
  turn: [659, 880],
  win: [523, 659, 784, 1047, 784, 1047],
};

const NOTE_SECONDS = 0.08;
const VOLUME = 0.15;

/** @type {AudioContext | undefined} */
let audio;

function isOn() {
  return load("sounds", false);
}

/** @param {keyof typeof TUNES} name */
export function sound(name) {
  if (!isOn() || document.hidden) return;
  const context = (audio ??= new AudioContext());
  // A browser holds sound back until the first tap, and would then play all of it at once.
  if (context.state !== "running") return void context.resume();
  TUNES[name].forEach((frequency, index) => {
    const start = context.currentTime + index * NOTE_SECONDS;
    const end = start + 2 * NOTE_SECONDS;
    const tone = new OscillatorNode(context, { type: "triangle", frequency });
    const volume = new GainNode(context);
    volume.gain.setValueAtTime(VOLUME, start).exponentialRampToValueAtTime(0.001, end);
    tone.connect(volume).connect(context.destination);
    tone.start(start);
    tone.stop(end);
  });
}

export function soundSwitch() {
  const control = button("Sounds", toggle, { icon: "sound" });
  const draw = () => assign(control, { "aria-pressed": String(isOn()) });
  async function toggle() {
    save("sounds", !isOn());
    draw();
    if (isOn()) await (audio ??= new AudioContext()).resume();
    sound("turn");
  }
  return draw();
}
