// Not every browser prints what is folded, so all is unfolded first.
document.querySelectorAll("main details").forEach((folded) => (folded.open = true));
document.getElementById("print").addEventListener("click", () => print());
