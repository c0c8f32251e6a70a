name: diver
version: 1.0.0
title: The Board's Diver
language: en
requires: { cadet: "^1.0" }
