// What the site says about itself: notices over the page, and notes in places that pages leave.

const shown = new Map();
const notes = new Map();

export function withdraw(topic) {
  shown.get(topic)?.remove();
}

// `buttons` gives each button's action by its label.
export function notify(topic, text, buttons = {}) {
  withdraw(topic);
  const notice = Object.assign(document.createElement("p"), { textContent: text });
  notice.dataset.topic = topic;
  for (const [textContent, onclick] of Object.entries(buttons)) {
    notice.append(Object.assign(document.createElement("button"), { textContent, onclick }));
  }
  shown.set(topic, notice);
  document.getElementById("notices").append(notice);
}

export function fillInNotes() {
  for (const place of document.querySelectorAll("[data-note]")) {
    place.textContent = notes.get(place.dataset.note) ?? "";
  }
}

export function note(topic, text) {
  notes.set(topic, text);
  fillInNotes();
}
