// From a student's id to their paper. formats/homework/links.py names the files in the same way.

const form = document.getElementById("enter");
const bytes = (text) => new TextEncoder().encode(text);

async function pageOf(id) {
  const typed = bytes(id.normalize("NFKC").toLowerCase().replace(/\s/g, ""));
  const key = await crypto.subtle.importKey("raw", typed, "PBKDF2", false, ["deriveBits"]);
  const { salt, rounds } = form.dataset;
  const how = { name: "PBKDF2", hash: "SHA-256", salt: bytes(salt), iterations: Number(rounds) };
  const name = new Uint8Array(await crypto.subtle.deriveBits(how, key, 96));
  return `${Array.from(name, (byte) => byte.toString(16).padStart(2, "0")).join("")}.html`;
}

function refuse(message) {
  Object.assign(document.getElementById("fault"), { textContent: message, hidden: false });
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (!crypto.subtle) return refuse("This page works only at an address that starts with https.");
  const id = document.getElementById("id").value.trim();
  const page = await pageOf(id);
  // A page that was opened from a file cannot ask whether another is there.
  const reply = await fetch(page, { method: "HEAD" }).catch(() => null);
  if ([403, 404].includes(reply?.status)) {
    return refuse("There is no paper for this id. Check it, with any zeros at its start.");
  }
  location.href = `${page}#${new URLSearchParams({ id })}`;
});
