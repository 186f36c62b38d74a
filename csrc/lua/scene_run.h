// The `run` functions of a scene's movers and rules.
#pragma once

#include "lua/system.h"
#include "systems/scene.h"

// core.newRoutesRun(factoryName, dimensions, system, { dt })
int kinLuaNewRoutesRun(lua_State *L);

// core.newRulesRun(factoryName, dimensions, system, { player, lowest })
int kinLuaNewRulesRun(lua_State *L);

// The scene of the call's world, for kinSceneRun. At the absolute index `runs` is the list that
// kinematics.internal.scene.stock gives: the four `run` functions. Raises for any other list.
// The result lasts while the world and the list do. Call kinFinishChange after stepping it.
KinScene kinCheckScene(const KinCall *call, int runs);
