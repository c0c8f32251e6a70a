name: regatta
version: 1.0.0
title: The Ketter Regatta
language: en
requires: { cadet: "^1.0" }
