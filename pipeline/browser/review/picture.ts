// Show part of a page's picture, with some places on it lit up.

import type { Area, Box, Spot } from "./data";
import { withAttributes } from "./elements";

// In heights of the thing that is shown.
const CROP_ABOVE = 1.8;
const LEAST_CROP_WIDTH = 14;
const LEAST_HEIGHT = 20; // Pixels. A dash has next to none.
const MOST_HEIGHT = 30; // A paragraph needs no more around it than a line does.
const HALO = 5; // Pixels between the print and its frame.

const fetched = new Map<string, Promise<string>>();

/** Each picture is fetched once, so that a new state does not make it flicker. */
export function pictureAddress(file: string, page = 1): Promise<string> {
  const address = `picture?${new URLSearchParams({ file, page: String(page) })}`;
  const known =
    fetched.get(address) ??
    fetch(address).then(async (response) => URL.createObjectURL(await response.blob()));
  fetched.set(address, known);
  return known;
}

/** After an undo, a box's name may be given to another picture. */
export function forgetPictures(): void {
  fetched.clear();
}

export function svg<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string | number>,
): SVGElementTagNameMap[Tag] {
  return withAttributes(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes);
}

/** Those that are on the same picture as the first. */
export function areasOf(spots: Spot[]): Area[] {
  const areas = spots.flatMap((spot) => spot.area ?? []);
  return areas.filter((area) => area.picture === areas[0]?.picture);
}

export function around(areas: Area[]): Box {
  const edges = (side: number) => areas.map((area) => area.box[side] ?? 0);
  return [
    Math.min(...edges(0)),
    Math.min(...edges(1)),
    Math.max(...edges(2)),
    Math.max(...edges(3)),
  ];
}

export function view(on: Area, shown: Box, description: string): SVGSVGElement {
  const [width, height] = on.size;
  const [left, top] = [Math.max(shown[0], 0), Math.max(shown[1], 0)];
  const [right, bottom] = [Math.min(shown[2], width), Math.min(shown[3], height)];
  const viewBox = `${left} ${top} ${right - left} ${bottom - top}`;
  const frame = svg("svg", { viewBox, role: "img", "aria-label": description });
  const image = svg("image", { width, height });
  pictureAddress(on.picture).then((address) => image.setAttribute("href", address));
  frame.append(image, svg("g", {}));
  return frame;
}

export function light(frame: SVGSVGElement, areas: Area[]): void {
  const frames = areas.map(({ box: [left, top, right, bottom] }) => {
    const halo = Math.max(HALO, (LEAST_HEIGHT - (bottom - top)) / 2);
    const size = { width: right - left + 2 * HALO, height: bottom - top + 2 * halo };
    return svg("rect", { class: "lit", x: left - HALO, y: top - halo, rx: 3, ...size });
  });
  frame.querySelector("g")?.replaceChildren(...frames);
}

/** The print at these places, with enough around it to compare it with its neighbours. */
export function crop(spots: Spot[], description: string): SVGSVGElement | null {
  const areas = areasOf(spots);
  if (!areas[0]) return null;
  const [left, top, right, bottom] = around(areas);
  const least = Math.min(...areas.map(({ box }) => box[3] - box[1]));
  const height = Math.min(Math.max(least, LEAST_HEIGHT), MOST_HEIGHT);
  const beside = Math.max((LEAST_CROP_WIDTH * height - (right - left)) / 2, height);
  const above = CROP_ABOVE * height;
  const frame = view(
    areas[0],
    [left - beside, top - above, right + beside, bottom + above],
    description,
  );
  frame.classList.add("crop");
  light(frame, areas);
  return frame;
}

export function pointIn(frame: SVGSVGElement, event: MouseEvent): DOMPoint {
  const toPicture = frame.getScreenCTM()?.inverse();
  return new DOMPoint(event.clientX, event.clientY).matrixTransform(toPicture);
}
