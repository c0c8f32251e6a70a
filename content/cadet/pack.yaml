name: cadet
version: 1.0.0
title: Nine Feet Below
language: en
