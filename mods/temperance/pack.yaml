name: temperance
version: 1.0.0
title: The Dry Foot Goes Dry
language: en
requires: { cadet: "^1.0" }
