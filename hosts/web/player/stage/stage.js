// The stage: a lit doll's house, drawn from a story's set and its latest frame.

/** @import { Frame, Panel, StageSet } from "../types.js" */
/** @import { Listener } from "./pointer.js" */

import { Scene, Vector3, WebGLRenderer } from "three";
import { word } from "../page/words.js";
import { AZIMUTH, HouseCamera, LifeSizeCamera } from "./cameras.js";
import { captionsOf } from "./captions.js";
import { Cast } from "./cast/cast.js";
import { firesOf } from "./fires.js";
import { NO_ROOM } from "./house/grid.js";
import { House } from "./house/house.js";
import { nookAt } from "./house/nook.js";
import { playhouseFor } from "./house/playhouse.js";
import { Labels } from "./labels.js";
import { Lights } from "./lights.js";
import { Pointer } from "./pointer.js";
import { fromScene, toScene, turnFor } from "./space.js";
import { Things } from "./things/things.js";

/** How many metres an arrow key walks. */
const KEY_WALK = 2;

export class Stage {
  /** How many pictures it has drawn. */
  pictures = 0;
  #scene = new Scene();
  #labels = new Labels();
  #picture = { width: 1, height: 1 };
  /** @type {Frame | undefined} */
  #frame;
  /** @type {Panel} */
  #panel = {};
  /** @type {string | undefined} Whom the camera follows when there is no player. */
  #followed;
  /** Where whoever the camera follows was last seen. */
  #subject = new Vector3();
  /** @type {string | undefined} The room that they were in. */
  #here;
  #drawnAt = 0;
  /** Before a backdrop, whoever stands still faces this way, to the audience. */
  #outward;
  #renderer;
  #set;
  #entities;
  #house;
  #things;
  #lights;
  #pointer;
  #resizing;

  /**
   * @param {HTMLElement} theatre What it fills.
   * @param {StageSet} set
   * @param {{models: Record<string, string>, framesASecond: number, lifeSize?: {who: string, height: number}}} options
   * @throws If the browser has no WebGL.
   */
  constructor(theatre, set, { models, framesASecond, lifeSize }) {
    const renderer = (this.#renderer = new WebGLRenderer({ antialias: true, alpha: true }));
    renderer.shadowMap.enabled = true;
    const isCutAway = !lifeSize;
    const entities = (this.#entities = new Map(set.entities.map((entity) => [entity.id, entity])));
    const house = (this.#house = new House(set, isCutAway));
    this.#set = set;
    this.#followed = lifeSize?.who ?? set.entities.find(({ expressive }) => expressive)?.id;
    // Those whom a host tracks are real people, who stand in front of a screen and not in it.
    this.cast = new Cast(set, {
      house,
      models,
      leavesOut: ({ id, hosted }) => !isCutAway && Boolean(hosted) && id !== lifeSize.who,
    });
    this.#things = new Things(entities, { house, cast: this.cast, isCutAway, models });
    this.camera = lifeSize
      ? new LifeSizeCamera(house.grid, entities.get(lifeSize.who)?.starts ?? [0, 0, 0], lifeSize.height)
      : new HouseCamera();
    this.#lights = new Lights(this.camera.light);
    this.#scene.add(house.group, this.#things.group, this.cast.group, this.#lights.group);
    const backdrop = this.camera instanceof LifeSizeCamera ? nookAt(this.camera) : playhouseFor(house.grid, AZIMUTH);
    if (backdrop) this.#scene.add(backdrop);
    this.#outward = backdrop && turnFor(backdrop.rotation.y);

    const canvas = Object.assign(renderer.domElement, { tabIndex: 0, role: "application", ariaLabel: word("stage") });
    this.#pointer = new Pointer(canvas, this.#labels.view, {
      lens: this.camera.lens,
      entities: () => [
        ...this.cast.visible,
        ...this.#things.visible,
        ...house.doors.filter(({ group }) => group.visible),
      ],
      floors: () => [...house.rooms.values()].flatMap((room) => (room.group.visible ? room.floors : [])),
      zoom: (factor) => this.camera.zoom(factor),
      ahead: (way) => house.grid.floorAhead(fromScene(this.#subject), way, KEY_WALK),
    });
    theatre.replaceChildren(canvas, this.#labels.view);
    this.#resizing = new ResizeObserver(() => this.#resize(theatre));
    this.#resizing.observe(theatre);
    this.#resize(theatre);
    renderer.setAnimationLoop((time) => time - this.#drawnAt >= 1000 / framesASecond && this.#draw(time));
  }

  /** How many draw calls the latest picture took, its shadows included. */
  get drawCalls() {
    return this.#renderer.info.render.calls;
  }

  /**
   * The other things that a click on one may have been meant for.
   * @param {string} id
   */
  piledWith(id) {
    return this.#things.piledWith(id);
  }

  /**
   * With no player, a click on a character has the camera follow them, and asks for nothing.
   * @param {Listener} listener
   */
  listen({ onEntity, onRoom, onFloor }) {
    const hasPlayer = () => this.#frame?.who !== undefined;
    this.#pointer.listener = {
      onRoom,
      onEntity: (id, near) =>
        hasPlayer() ? onEntity(id, near) : (this.#followed = this.cast.actor(id)?.id ?? this.#followed),
      onFloor: (point) => {
        const spot = this.#house.grid.floorNear(point);
        if (spot && hasPlayer()) onFloor(spot);
      },
    };
  }

  /**
   * @param {Frame} frame
   * @param {Panel} [panel] Left out if it has not changed.
   */
  show(frame, panel = this.#panel) {
    this.#frame = frame;
    this.#panel = panel;
    const subject = this.#subjectOf(frame);
    if (subject) this.#subject = toScene(subject.position);
    this.#here = subject ? (subject.room ?? NO_ROOM) : this.#here;
    this.#house.show(frame, this.#house.rooms.get(this.#here ?? ""), this.#subject);
    this.cast.show(frame);
    this.#things.show(frame);
    for (const actor of this.cast.visible) actor.facing = this.#outward;
  }

  close() {
    this.#resizing.disconnect();
    this.#renderer.setAnimationLoop(null);
    this.#renderer.dispose();
    this.#renderer.forceContextLoss();
    this.#renderer.domElement.remove();
    this.#labels.view.remove();
  }

  /** @param {Frame} frame */
  #subjectOf({ who, characters }) {
    return characters.find(({ id }) => id === (who ?? this.#followed)) ?? (who ? undefined : characters[0]);
  }

  /** @param {HTMLElement} theatre */
  #resize({ clientWidth, clientHeight }) {
    const { width, height } = (this.#picture = { width: Math.max(1, clientWidth), height: Math.max(1, clientHeight) });
    this.#renderer.setDrawingBufferSize(width, height, Math.min(2, devicePixelRatio));
    this.camera.lens.aspect = width / height;
    this.camera.lens.updateProjectionMatrix();
    // Resizing has cleared the picture.
    if (this.#drawnAt > 0) this.#draw(this.#drawnAt + 1);
  }

  /** @param {number} time In milliseconds. */
  #draw(time) {
    const frame = this.#frame;
    if (!frame) return;
    // The first picture has everything already where it is going.
    const seconds = this.#drawnAt === 0 ? 10 : Math.max(0.001, (time - this.#drawnAt) / 1000);
    this.#drawnAt = time;
    this.#house.animate(seconds);
    this.cast.animate(seconds);
    this.#things.animate(seconds);

    const followed = this.#subjectOf(frame);
    const subject =
      (this.cast.actor(followed?.holder) ?? this.cast.actor(followed?.id))?.group.position ?? this.#subject;
    const { camera } = this;
    camera.follow(seconds, {
      subject,
      room: this.#house.rooms.get(this.#here ?? "")?.bounds,
      width: this.#picture.width,
    });
    const lamp = subject
      .clone()
      .addScaledVector(camera.light, 2.4)
      .setY(subject.y + 3.2);
    const light = frame.rooms.find(({ id }) => id === this.#here)?.light ?? 0;
    this.#lights.animate(
      { seconds, clock: time / 1000 },
      { target: camera.target, lamp, light, fires: firesOf(frame, this.#house, this.#things) },
    );
    this.#renderer.render(this.#scene, camera.lens);
    this.pictures += 1;

    if (camera instanceof LifeSizeCamera) return;
    const now = { frame, panel: this.#panel, subject, pointedAt: this.#pointer.over, you: this.#set.you };
    const stage = { entities: this.#entities, house: this.#house, cast: this.cast, things: this.#things };
    this.#labels.show(captionsOf(now, stage), camera.lens, this.#picture);
  }
}
