// Tells a browser that cannot run the site so. It is written for any browser, however old.
(function () {
  var message = "";
  var needed = ["WebAssembly", "Worker", "DecompressionStream", "structuredClone"];
  if (location.protocol === "file:") {
    message =
      "This site must be opened from a web address, and not as a file. To try it on this " +
      "computer, run “python -m http.server” in its folder, and open the address that it prints.";
  } else if (needed.some(function (name) { return !window[name]; })) {
    message =
      "This browser cannot run the site. Open it in a recent Chrome, Edge, Firefox or Safari. " +
      "On an iPhone, Lockdown Mode must be off for this site.";
  }
  window.byhandCannotRun = Boolean(message);
  if (message) document.getElementById("first-words").textContent = message;
})();
