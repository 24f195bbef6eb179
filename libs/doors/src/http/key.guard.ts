import type { Caller } from '@hintgate/protocol';
import {
  Injectable,
  SetMetadata,
  type CanActivate,
  type CustomDecorator,
  type ExecutionContext,
  type InjectionToken,
} from '@nestjs/common';
import { ModuleRef, Reflector } from '@nestjs/core';
import type { FastifyRequest } from 'fastify';

declare module 'fastify' {
  interface FastifyRequest {
    /** Whom the route's key check found. A public route has none. */
    caller?: Caller;
  }
}

/** One way of presenting a key. */
export interface KeyCheck {
  /** Throws `unauthenticated`. It gives no caller for a key that is good for this route alone. */
  identify(request: FastifyRequest): Caller | undefined | Promise<Caller | undefined>;
}

/** The token of the KeyCheck for routes that name no other: `Authorization: Bearer KEY`. */
export const BEARER_KEY = Symbol('bearer key');

const KEY_CHECK = Symbol('key check');
const NO_KEY = Symbol('no key');

/** Opens a route, or all those of a controller, to anyone. */
export const Public = (): CustomDecorator<symbol> => SetMetadata(KEY_CHECK, NO_KEY);

/** Has the provider `check` identify the callers of a door that takes keys in its own way. */
export const CheckedBy = (check: InjectionToken<KeyCheck>): CustomDecorator<symbol> =>
  SetMetadata(KEY_CHECK, check);

interface Route {
  controller: object;
  /** A public route has none. */
  check: KeyCheck | undefined;
}

/** Closes every route that is not marked public. No body has been read when it runs. */
@Injectable()
export class KeyGuard implements CanActivate {
  /** By handler. Reading metadata for each request would cost a few percent of a short one. */
  readonly #routes = new Map<object, Route>();

  constructor(
    private readonly reflector: Reflector,
    private readonly providers: ModuleRef,
  ) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const { check } = this.#routeOf(context);
    if (!check) return true;
    const request = context.getArgByIndex<FastifyRequest>(0);
    request.caller = await check.identify(request);
    return true;
  }

  #routeOf(context: ExecutionContext): Route {
    const [handler, controller] = [context.getHandler(), context.getClass()];
    const known = this.#routes.get(handler);
    // Two controllers may inherit one handler, and only one of them be public.
    if (known?.controller === controller) return known;
    const token =
      this.reflector.getAllAndOverride<InjectionToken | undefined>(KEY_CHECK, [
        handler,
        controller,
      ]) ?? BEARER_KEY;
    const check =
      token === NO_KEY ? undefined : this.providers.get<KeyCheck>(token, { strict: false });
    this.#routes.set(handler, { controller, check });
    return { controller, check };
  }
}
