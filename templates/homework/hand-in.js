// What a student takes away: text to paste, or a page that shows their answers and holds that text.
// formats/homework/hand_in.py reads the text.

function crc32(bytes) {
  let crc = ~0;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return (~crc >>> 0).toString(16).padStart(8, "0");
}

function handInText(marker, handIn) {
  // Half of an emoji, as a box's length limit can leave, is no text in JSON.
  const whole = (_, value) => (typeof value === "string" ? value.replace(/\p{Cs}/gu, "\ufffd") : value);
  const bytes = new TextEncoder().encode(JSON.stringify(handIn, whole));
  const data = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")).replace(/=/g, "");
  return [`${marker}-`, ...data.match(/.{1,60}/g), `-${crc32(bytes)}-end`].join("\n");
}

function escaped(text) {
  return Object.assign(document.createElement("p"), { textContent: text }).innerHTML;
}

// `rows` has a label and an answer for each part. The page can run and load nothing.
function handInPage(title, student, rows, text) {
  // An answer that quoted the text's first words would be taken for a second hand-in.
  const shown = (words) => escaped(words).replace(/-(?=\s*hand)/gi, "\u2010");
  const row = ([label, answer]) => `<tr><th>${shown(label)}<td>${shown(answer) || "<i>blank</i>"}`;
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${shown(title)}</title>
<style>
body { max-width: 40rem; margin: auto; padding: 1rem; font: 1rem/1.5 system-ui, sans-serif; }
th, td { padding: .3rem .8rem .3rem 0; text-align: left; vertical-align: top; }
td, pre { white-space: pre-line; overflow-wrap: anywhere; }
pre { color: #666; font-size: .7rem; }
</style>
<h1>${shown(title)}</h1>
<p>The answers of <b>${shown(student)}</b>. They are not in until this file is uploaded to the
course's assignment. Do not edit it: to change an answer, go back to the paper and hand in again.</p>
<table>${rows.map(row).join("")}</table>
<pre>${text}</pre>
</html>
`;
}
