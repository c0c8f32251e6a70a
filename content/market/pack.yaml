name: market
version: 1.0.0
title: Rent Day at Stoke Pardon
language: en
