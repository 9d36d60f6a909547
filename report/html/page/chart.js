// A chart names the point that the pointer, a finger or the arrow keys are on. An invisible slider takes the keys.
function startChart(chart) {
  const labels = JSON.parse(chart.dataset.labels), points = [...chart.querySelector("polyline").points];
  const canvas = chart.querySelector(".canvas"), slider = chart.querySelector("input");
  const pick = i => {
    const {x, y} = points[i];
    chart.querySelector(".dot").setAttribute("d", `M${x} ${y}h0`);
    chart.querySelector(".rule").setAttribute("d", `M${x} 0V100`);
    chart.querySelector(".reading").textContent = slider.ariaValueText = labels[i];
    slider.value = i;
  };
  canvas.onpointerdown = canvas.onpointermove = event => {
    const box = canvas.getBoundingClientRect();
    // Height counts a little, so that a narrow dip can be hit among hundreds of points.
    const distances = points.map(({x, y}) =>
      Math.hypot(box.left + box.width * x / 100 - event.clientX, (box.top + box.height * y / 100 - event.clientY) / 12));
    pick(distances.indexOf(Math.min(...distances)));
  };
  Object.assign(slider, {max: points.length - 1, hidden: false, oninput: () => pick(slider.valueAsNumber)});
  pick(points.length - 1);
}
