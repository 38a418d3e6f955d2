// A class's videos are too many to load at once, so each shows its first picture when it comes into view.
const nearby = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) if (isIntersecting) target.preload = "metadata";
});
for (const video of document.querySelectorAll("video")) nearby.observe(video);

for (const button of document.querySelectorAll("button")) {
  button.onclick = () => {
    const video = button.closest("article").querySelector("video");
    const [start, end] = button.value.split(" ").map(Number);
    video.currentTime = Math.max(0, start - 0.3);
    video.ontimeupdate = () => {
      if (video.currentTime < end + 0.3) return;
      video.ontimeupdate = null;
      video.pause();
    };
    video.play();
  };
}
